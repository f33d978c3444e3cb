import json
import sys

for line in sys.stdin:
    print(json.loads(line)["legal"][0], flush=True)
