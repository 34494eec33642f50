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
from statistics import fmean
from typing import Any, Callable

HERE = Path(__file__).resolve().parent
PROBES = 1_000_000


@dataclass
class Found:
    """What the real system built."""
    size: float
    rate: float
    noise: float  # the rate's relative standard deviation
    groups: int = 1


@dataclass
class Case:
    options: str
    answer: dict[str, Any]

    @property
    def rows(self) -> int:
        given = re.search(r"--rows (\d+)", self.options)
        return int(given[1] if given else self.answer["items"])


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


def parquet_filters(folder: Path) -> Found:
    """The rate is worked out from the bits that were written to f.parquet."""
    places = run("duckdb", "-csv", "-noheader", folder=folder, text="""
        SELECT bloom_filter_offset, bloom_filter_length FROM parquet_metadata('f.parquet');""")
    written = (folder / "f.parquet").read_bytes()
    sizes, rates = [], []
    for place in places.split():
        offset, length = map(int, place.split(","))  # fails if a row group has no filter
        sizes.append(1 << (length.bit_length() - 1))  # less its header
        bits = written[offset + length - sizes[-1]:offset + length]
        words = [word.bit_count() / 32 for word in memoryview(bits).cast("I")]
        rates.append(fmean(math.prod(words[start:start + 8]) for start in range(0, len(words), 8)))
    return Found(sum(sizes), fmean(rates), 2 / math.sqrt(sum(sizes) / 32), len(sizes))


def write_rows(case: Case, folder: Path) -> None:
    """t.csv has each value equally often, in a random order."""
    run("duckdb", folder=folder, text=f"""
        COPY (SELECT hash(range % {case.answer["items"]}) >> 1 AS col FROM range({case.rows})
              ORDER BY hash(range, 1)) TO 't.csv';""")


def duckdb(case: Case, folder: Path) -> Found:
    """From a file, a row group can run past its size, and so past the dictionary's limit."""
    write_rows(case, folder)
    run("duckdb", folder=folder, text=f"""
        CREATE VIEW t AS FROM 't.csv';
        {case.answer["setting"]}""")
    return parquet_filters(folder)


def pyarrow(case: Case, folder: Path) -> Found:
    write_rows(case, folder)
    run(conda_tool("python"), fill_in("pyarrow_table.py.in", case, folder), folder=folder)
    return parquet_filters(folder)


def postgres(case: Case, folder: Path) -> Found:
    """One backend on its own, so that nothing listens anywhere."""
    user = "postgres" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)
    tools = max(Path("/usr/lib/postgresql").glob("*/bin"))
    run(tools / "initdb", "--no-sync", "--no-locale", "data", folder=folder, user=user)
    script = fill_in("brin.sql.in", case, folder).read_text().replace("ROWS_IN_ALL", str(case.rows))
    output = run(tools / "postgres", "--single", "-j", "-F", "-D", "data", "postgres", user=user,
                 folder=folder, text=script.replace("ITEMS", str(case.answer["items"])))
    figures = re.search(r'found = "([\d. ]+)"', output)
    if not figures:
        raise RuntimeError(output)
    groups, size, rate = map(float, figures[1].split())
    return Found(size, rate, 1 / math.sqrt(max(2000 * groups * rate, 1)), int(groups))


def questions(chance: random.Random) -> list[tuple[str, Callable[[Case, Path], Found]]]:
    def items(low: float = 2e4, high: float = 3e5) -> str:
        return f"-n {round(low * (high / low) ** chance.random())}"

    def rate(low: float = 1e-3, high: float = 0.05) -> str:
        return f"-p {low * (high / low) ** chance.random():.2g}"

    def memory() -> str:
        return f"-m {chance.randrange(60, 200)}KiB"

    def table(low: int, high: int) -> str:
        """Each value is in several rows, and the last group is short."""
        repeats = chance.randrange(2, 40)
        values = chance.randrange(low, high) // repeats
        return f"-n {values} --rows {values * repeats}"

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
        (f"duckdb {items(5e5, 2e6)} {rate()}", duckdb),
        (f"duckdb {table(1_000_000, 3_000_000)} {rate()}", duckdb),
        (f"duckdb {table(300_000, 900_000)} {rate()} --group-rows 50000", duckdb),
        (f"duckdb {memory()} {rate()}", duckdb),
        (f"postgres-brin {items(2e5, 4e5)} {rate(0.005)}", postgres),
        (f"postgres-brin {table(200_000, 400_000)} {rate(0.005)}", postgres),
        (f"postgres-brin {items(20, 100)} {rate(0.005, 0.02)} --rows 300000", postgres),
        (f"parquet {table(2_200_000, 4_000_000)} {rate()}", pyarrow),
        (f"parquet {table(300_000, 900_000)} {rate()} --group-rows 70000", pyarrow),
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
    # Groups that run over leave less for the last; and a last group may be just at a doubling.
    leeway = 0.03 if "leveldb" in options else 1 / said["files"] if said["files"] > 1 else 0
    sound = (abs(found.size / said["bytes"] - 1) <= leeway
             and said["files"] - ("duckdb" in options) <= found.groups <= said["files"]
             and said["rate"] / (accuracy + chance) <= found.rate <= said["rate"] * (accuracy + chance)
             and (target is None or found.rate <= target * (1.05 + chance)))
    print(f"{'ok' if sound else 'WRONG':6}{options:64}said {said['files']:3} in {said['bytes']:7} B at {said['rate']:<8.3g}"
          f"  found {found.groups:3} in {found.size:7.0f} B at {found.rate:.3g}", flush=True)
    return sound


def main() -> int:
    program = Path(sys.argv[1]).resolve()
    chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda question: check(program, *question), questions(chance)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
