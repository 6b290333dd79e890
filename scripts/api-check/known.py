"""What answers have held: values by their field's name, ids by their collection's, and records by their id."""

import re
from collections import defaultdict

MOST_KEPT = 20


def plural(name):
    name = name.replace("-", "_")
    return name if name.endswith("s") else re.sub("y$", "ie", name) + "s"


def keep(kept, value):
    if value is not None and len(kept) < MOST_KEPT and value not in kept:
        kept.append(value)


class Known:
    def __init__(self):
        self.values = defaultdict(list)
        self.ids = defaultdict(list)
        self.records = {}

    def learn(self, value, name):
        if isinstance(value, list):
            for item in value:
                self.learn(item, name)
        elif isinstance(value, dict):
            if isinstance(value.get("id"), str):
                self.records[value["id"]] = self.records.get(value["id"], {}) | value
            for field, inner in value.items():
                if field == "id" or field.endswith("_id"):
                    keep(self.ids[plural(field[:-3] or name)], inner)
                keep(self.values[field], inner)
                self.learn(inner, name if field == "items" else field)
