"""schema_verdicts.py SCHEMA FILE... prints a line for each file: "valid", or why it is not."""

import json
import sys
from pathlib import Path

import jsonschema

schema, *documents = (json.loads(Path(path).read_bytes()) for path in sys.argv[1:])
validator = jsonschema.validators.validator_for(schema, default=None)
validator.check_schema(schema)
for document in documents:
    error = jsonschema.exceptions.best_match(validator(schema).iter_errors(document))
    print("valid" if error is None else f"invalid at {list(error.absolute_path)}: {error.message[:200]}")
