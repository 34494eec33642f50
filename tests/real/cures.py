#!/usr/bin/env python3
"""Writes Parquet files with bad filters, applies the line that --inspect --setting gives, and checks
that the new file has the same row groups and no mark, and that the other columns came to no harm.

Usage: cures.py PROGRAM [SEED]

It needs on the PATH `duckdb`, beside a `python` that has pyarrow.
"""
import json
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CASES = 60
NAMES = ["id", "user id", 'say "hi"', "back\\slash", "größe", "it's", "tab\there"]
PYTHON = str(Path(shutil.which("duckdb") or "duckdb").with_name("python"))
READ = "import pyarrow as pa, pyarrow.parquet as pq\n"


@dataclass
class Case:
    writer: str
    column: str
    rows: int
    group_rows: int
    distinct: int
    fault: str
    target: list[str]  # the option -p, or nothing


def run(folder: Path, *command: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def random_case(chance: random.Random) -> Case:
    writer = chance.choice(["pyarrow", "duckdb"])
    group_rows = chance.choice([2048, 10_240, 30_000, 122_880])
    rows = int(group_rows * chance.uniform(0.5, 5))
    distinct = min(rows, int(300 * (rows / 100) ** chance.random()))
    faults = ["few", "loose"] if writer == "pyarrow" else ["loose", "missing"]
    return Case(writer, chance.choice(NAMES), rows, group_rows, distinct, chance.choice(faults),
                chance.choice([[], ["-p", "1%"], ["-p", "0.1%"]]))


def write_bad_file(case: Case, folder: Path) -> None:
    # In a file that is to lack filters, the first group has few enough values to get one.
    few = case.group_rows if case.fault == "missing" else 0
    run(folder, PYTHON, "-c", READ + f"""
values = [i % 200 if i < {few} else i * 7919 % {case.distinct} for i in range({case.rows})]
rows = range({case.rows})
pq.write_table(pa.table({{{case.column!r}: values, "healthy": [i % 150 for i in rows], "unique": rows}}),
               "table.parquet")
options = {{"ndv": {min(case.distinct, case.group_rows) // 5}, "fpp": 0.01}}
options = options if {case.fault == "few"} else {{"ndv": {case.group_rows}, "fpp": 0.4}}
pq.write_table(pq.read_table("table.parquet"), "bad.parquet", row_group_size={case.group_rows},
               bloom_filter_options={{{case.column!r}: options,
                                     "healthy": {{"ndv": 150, "fpp": 0.0001}}}})""")
    if case.writer == "duckdb":
        fault = ("DICTIONARY_SIZE_LIMIT 250, BLOOM_FILTER_FALSE_POSITIVE_RATIO 0.0001"
                 if case.fault == "missing" else "BLOOM_FILTER_FALSE_POSITIVE_RATIO 0.4")
        if case.fault == "loose" and case.distinct > case.group_rows / 5:
            fault += ", DICTIONARY_SIZE_LIMIT 200000"
        in_duckdb(f"COPY t TO 'bad.parquet' (ROW_GROUP_SIZE {case.group_rows}, {fault});", folder)


def in_duckdb(line: str, folder: Path) -> None:
    run(folder, "duckdb", "-c", "CREATE VIEW t AS FROM 'table.parquet'; " + line)


def apply(line: str, case: Case, folder: Path) -> None:
    if case.writer == "duckdb":
        in_duckdb(line, folder)
    else:
        run(folder, PYTHON, "-c",
            READ + "t = pq.read_table('table.parquet'); f = 'f.parquet'\n" + line)


def row_groups(name: str, folder: Path) -> str:
    return run(folder, "duckdb", "-csv", "-c",
               f"SELECT row_group_num_rows FROM parquet_metadata('{name}') ORDER BY row_group_id")


def groups_in(program: str, name: str, case: Case, folder: Path) -> dict[str, Any]:
    report = json.loads(run(folder, program, "--json", *case.target, "--inspect", name))
    return {group["name"]: group for group in report["groups"]}


def outcome(program: str, case: Case, folder: Path) -> str:
    write_bad_file(case, folder)
    before = groups_in(program, "bad.parquet", case, folder)
    bad = before[case.column]
    if not bad["mark"]:
        return "unmarked"
    apply(bad["setting"], case, folder)
    after = groups_in(program, "f.parquet", case, folder)
    cured = after[case.column]
    if row_groups("bad.parquet", folder) != row_groups("f.parquet", folder):
        return f"FAILED: other row groups after {bad['setting']}"
    if cured["mark"] or cured["missing"]:
        return f"FAILED: {cured} after {bad['setting']}"
    healthy = after["healthy"]
    if healthy["filters"] < before["healthy"]["filters"] or healthy["rate"] > before["healthy"]["rate"]:
        return f"FAILED: it harmed {healthy} with {bad['setting']}"
    if not bad["missing"] and not before["unique"]["filters"] and after["unique"]["filters"]:
        return f"FAILED: another column gained filters from {bad['setting']}"
    return f"cured: {bad['mark']} at {bad['rate']:.2%}, now {cured['rate']:.3%}"


def main() -> int:
    program = str(Path(sys.argv[1]).resolve())
    chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    outcomes = []
    for _ in range(CASES):
        case = random_case(chance)
        with tempfile.TemporaryDirectory() as folder:
            outcomes.append(outcome(program, case, Path(folder)))
        print(case, outcomes[-1], flush=True)
    cured = sum(text.startswith("cured") for text in outcomes)
    failed = sum(text.startswith("FAILED") for text in outcomes)
    print(f"{cured} cured, {failed} failed, {CASES - cured - failed} had no mark")
    return 1 if failed or cured < CASES / 2 else 0


if __name__ == "__main__":
    sys.exit(main())
