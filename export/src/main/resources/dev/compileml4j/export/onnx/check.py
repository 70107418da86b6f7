"""Holds an exported model to the decisions in rows.jsonl."""
import json
import pathlib
import sys

import numpy
import onnxruntime

if len(sys.argv) != 2:
    sys.exit("usage: python3 check.py MODEL.onnx")
onnxruntime.disable_telemetry_events()
onnxruntime.set_default_logger_severity(4)
session = onnxruntime.InferenceSession(sys.argv[1], providers=["CPUExecutionProvider"])
types = {tensor.name: object if tensor.type == "tensor(string)" else float for tensor in session.get_inputs()}
with pathlib.Path(__file__).with_name("rows.jsonl").open(encoding="utf-8") as lines:
    names, *rows = map(json.loads, lines)


def decide(records):
    feed = {name: numpy.array(cells, dtype=types[name]) for name, cells in zip(names["inputs"], zip(*records))}
    return zip(*(column.tolist() for column in session.run(names["outputs"], feed)))


def is_refused(record):
    try:
        decide([record])
    except Exception as error:
        return "refused" in str(error)
    return False


mismatches = [f"not refused: {row['record']}" for row in rows if row["decision"] is None and not is_refused(row["record"])]
decided = [row for row in rows if row["decision"] is not None]
for start in range(0, len(decided), 1000):
    batch = decided[start:start + 1000]
    for row, given in zip(batch, decide([row["record"] for row in batch])):
        wrong = {name: pair for name, pair in zip(names["outputs"], zip(given, row["decision"])) if pair[0] != pair[1]}
        if wrong:
            mismatches.append(f"{row['record']}: given and expected {wrong}")
for mismatch in mismatches[:10]:
    print(mismatch)
print(f"rows checked: {len(rows)}; mismatches: {len(mismatches)}")
sys.exit(1 if mismatches else 0)
