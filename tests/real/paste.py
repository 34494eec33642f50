#!/usr/bin/env python3
"""Pastes the lines that bloomscope prints into the real systems, fills the filters, and compares
their size and rate with what it said.  Usage: paste.py PROGRAM [SEED]

It needs Debian's libguava-java, default-jdk-headless, libbloom-dev, libleveldb-dev, librocksdb-dev,
g++ and postgresql; and on the PATH `duckdb` and `pyspark`, beside a `python` that has pyarrow.
"""
import json
import math
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

HERE = Path(__file__).resolve().parent
PROBES = 1_000_000


@dataclass
class Found:
    """What the real system built."""
    size: float
    rate: float
    noise: float  # the rate's relative standard deviation


@dataclass
class Case:
    options: str
    answer: dict[str, Any]


def run(*command: object, folder: Path, text: str = "", user: str | None = None) -> str:
    done = subprocess.run([str(word) for word in command], cwd=folder, input=text, user=user,
                          capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def counted(output: str) -> Found:
    size, false_positives, probes = map(float, output.split())
    return Found(size, false_positives / probes, 1 / math.sqrt(max(false_positives, 1)))


def fill_in(template: str, case: Case, folder: Path) -> Path:
    """Puts the line where the template has PASTED_LINE."""
    path = folder / template.removesuffix(".in")
    path.write_text((HERE / template).read_text().replace("PASTED_LINE", case.answer["setting"]))
    return path


def compiled(template: str, *flags: str) -> Callable[[Case, Path], Found]:
    def measure(case: Case, folder: Path) -> Found:
        run("g++", "-std=c++17", "-fno-rtti", f"-I{HERE}", fill_in(template, case, folder), *flags,
            folder=folder)
        return counted(run("./a.out", case.answer["items"], PROBES, folder=folder))
    return measure


def guava(case: Case, folder: Path) -> Found:
    return counted(run("java", "-cp", "/usr/share/java/guava.jar",
                       fill_in("Guava.java.in", case, folder), case.answer["items"], PROBES,
                       folder=folder))


def conda_tool(name: str) -> Path:
    """A program from the environment that has Spark."""
    pyspark = shutil.which("pyspark")
    if not pyspark:
        raise RuntimeError("pyspark is not on the PATH")
    return Path(pyspark).with_name(name)


def spark(case: Case, folder: Path) -> Found:
    """Only Spark's own classes, so that nothing listens anywhere."""
    home = run(conda_tool("python"), conda_tool("find_spark_home.py"), folder=folder).strip()
    jars = ":".join(str(jar) for jar in Path(home).glob("jars/spark-sketch*.jar"))
    return counted(run("java", "-cp", jars, fill_in("Spark.java.in", case, folder),
                       case.answer["items"], PROBES, folder=folder))


def parquet_filter(folder: Path) -> Found:
    """The rate is worked out from the bits that were written to f.parquet."""
    where = run("duckdb", "-csv", "-noheader", folder=folder, text="""
        SELECT bloom_filter_offset, bloom_filter_length FROM parquet_metadata('f.parquet');""")
    offset, length = map(int, where.split(","))  # one row group, which has a filter
    size = 1 << (length.bit_length() - 1)  # less its header
    bits = (folder / "f.parquet").read_bytes()[offset + length - size:offset + length]
    words = [word.bit_count() / 32 for word in memoryview(bits).cast("I")]
    blocks = [math.prod(words[start:start + 8]) for start in range(0, len(words), 8)]
    return Found(size, sum(blocks) / len(blocks), 2 / math.sqrt(len(blocks)))


def duckdb(case: Case, folder: Path) -> Found:
    run("duckdb", folder=folder, text=f"""
        CREATE TABLE t AS SELECT hash(range) AS col FROM range({case.answer["items"]});
        {case.answer["setting"]}""")
    return parquet_filter(folder)


def pyarrow(case: Case, folder: Path) -> Found:
    run(conda_tool("python"), fill_in("pyarrow_table.py.in", case, folder), case.answer["items"],
        folder=folder)
    return parquet_filter(folder)


def postgres(case: Case, folder: Path) -> Found:
    """One backend on its own, so that nothing listens anywhere."""
    user = "postgres" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)
    tools = max(Path("/usr/lib/postgresql").glob("*/bin"))
    run(tools / "initdb", "--no-sync", "--no-locale", "data", folder=folder, user=user)
    script = fill_in("brin.sql.in", case, folder).read_text()
    output = run(tools / "postgres", "--single", "-j", "-F", "-D", "data", "postgres", user=user,
                 folder=folder, text=script.replace("ITEMS", str(case.answer["items"])))
    figures = re.search(r'found = "([\d ]+)"', output)
    if not figures:
        raise RuntimeError(output)
    return counted(figures[1])


def questions(chance: random.Random) -> list[tuple[str, Callable[[Case, Path], Found]]]:
    def items(low: float = 2e4, high: float = 3e5) -> str:
        return f"-n {round(low * (high / low) ** chance.random())}"

    def rate(low: float = 1e-3, high: float = 0.05) -> str:
        return f"-p {low * (high / low) ** chance.random():.2g}"

    def memory() -> str:
        return f"-m {chance.randrange(60, 200)}KiB"

    libbloom = compiled("libbloom.cc.in", "-lbloom")
    leveldb = compiled("leveldb.cc.in", "-lleveldb")
    rocksdb = compiled("rocksdb.cc.in", "-lrocksdb")
    return [
        (f"guava-31 {memory()} {rate()}", guava),
        (f"guava-31 {items(5, 100)} {rate(1e-4, 1e-3)}", guava),
        (f"guava-31 {items(300, 3000)} {rate()} --inserted 250", guava),
        (f"libbloom {items(5e4, 1e5)} {memory()}", libbloom),
        (f"libbloom {items(200, 900)} {rate()}", libbloom),
        (f"leveldb {items()} {rate(0.01)}", leveldb),
        (f"leveldb {items()} {rate(0.001, 0.004)}", leveldb),
        (f"rocksdb {memory()} {rate()}", rocksdb),
        (f"rocksdb-ribbon {items()} {rate()}", rocksdb),
        (f"duckdb {items()} {rate()}", duckdb),
        (f"duckdb {memory()} {rate()}", duckdb),
        (f"postgres-brin {items(500, 2500)} {rate(0.01)}", postgres),
        (f"postgres-brin {items(20, 100)} {rate(0.005, 0.02)}", postgres),
        (f"parquet {items()} {rate()}", pyarrow),
        (f"parquet {memory()} {rate()}", pyarrow),
        (f"parquet {items(2e6, 3e6)} {rate()}", pyarrow),
        (f"spark {items()} {rate()}", spark),
        (f"spark {items(100, 1000)} {rate(1e-4, 3e-4)}", spark),
        (f"spark {items(500, 2000)} {rate(1e-5, 3e-5)}", spark),
    ]


def check(program: Path, options: str, measure: Callable[[Case, Path], Found]) -> bool:
    report = json.loads(run(program, "--library", *options.split(), "--json", folder=HERE))
    case = Case(options, report["answer"])
    with tempfile.TemporaryDirectory() as folder:
        found = measure(case, Path(folder))

    said, target = case.answer, report["target_rate"]
    chance = 4 * found.noise
    accuracy = 1.5 if said["estimated"] else 1.03
    sound = (abs(found.size / said["bytes"] - 1) <= (0.03 if "leveldb" in options else 0)
             and said["rate"] / (accuracy + chance) <= found.rate <= said["rate"] * (accuracy + chance)
             and (target is None or found.rate <= target * (1.05 + chance)))
    print(f"{'ok' if sound else 'WRONG':6}{options:52}said {said['bytes']:7} B at {said['rate']:<8.3g}"
          f"  found {found.size:7.0f} B at {found.rate:.3g}", flush=True)
    return sound


def main() -> int:
    program = Path(sys.argv[1]).resolve()
    chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda question: check(program, *question), questions(chance)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
