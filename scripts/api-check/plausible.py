"""Input that fits its schema and names things that exist, which generated input hardly ever does."""

import re

from known import plural

MINUTES_AHEAD = {"start": 3000, "end": 3120, "starts_at": 0, "ends_at": 600}
BY_TYPE = {"Money": 1000, "TimeOfDay": "09:00", "Zone": "Asia/Shanghai", "Isbn": "9787020002207", "Reason": "Test"}
BY_FIELD = {
    "provider": "sandbox",
    "minutes": 30,
    "password": "a long enough password",
    "location": {"lat": 30.2186, "lng": 120.1287, "datum": "gcj02"},
    "number": "11010519491231002X",
}


class Plausible:
    def __init__(self, document, demo, dice):
        self.schemas, self.demo, self.dice = document["components"]["schemas"], demo, dice

    def parts(self, schema):
        """What a value must fit all of, with one choice made wherever there are several."""
        if "$ref" in schema:
            name = schema["$ref"].split("/")[-1]
            return [{"title": name}, *self.parts(self.schemas[name])]
        choices = [choice for choice in schema.get("oneOf", []) if choice.get("type") != "null"]
        inner = [*schema.get("allOf", []), *self.dice.sample(choices, min(1, len(choices)))]
        return [schema, *(part for one in inner for part in self.parts(one))]

    def value(self, caller, field, schema, stored=None, options=0):
        """An object takes what fields it can from `stored`, and has each other optional one with chance `options`."""
        parts = self.parts(schema)
        whole = {key: value for part in reversed(parts) for key, value in part.items()}
        kind, name = whole.get("type"), whole.get("title", "")
        kind = kind[0] if isinstance(kind, list) else kind
        if "enum" in whole:
            return self.dice.choice(whole["enum"])
        if field in BY_FIELD or name in BY_TYPE:
            return BY_FIELD.get(field, BY_TYPE.get(name))
        if kind == "object":
            needed, stored = [field for part in parts for field in part.get("required", [])], stored or {}
            return {
                field: stored[field] if field in stored else self.value(caller, field, inner, options=options)
                for part in parts
                for field, inner in part.get("properties", {}).items()
                if field in needed or field in stored or self.dice.random() < options
            }
        if kind == "array":
            return [self.value(caller, field.removesuffix("s"), whole.get("items") or {}, options=options)]
        if kind == "string":
            return self.text(caller, field, name, whole.get("format"))
        return {"integer": 1, "number": 1.5, "boolean": self.dice.random() < 0.5}.get(kind)

    def text(self, caller, field, name, form):
        if form == "date-time":
            return self.demo.soon(MINUTES_AHEAD.get(field, -24 * 60 if field == "from" else 0))
        if form == "date" or field in ["from", "to", "date"]:
            return self.demo.soon(-24 * 60)[:10]
        if name == "Phone":
            return f"139{self.dice.randrange(10**8):08}"
        if field in ["name", "username"]:
            return f"test{self.dice.randrange(10**6)}"
        of_its_type = name.endswith("Id") and self.demo.ids(caller, plural(re.sub(r"\B(?=[A-Z])", "_", name[:-2]).lower()))
        known = [value for value in self.demo.values(caller, field) if isinstance(value, str)]
        return self.dice.choice(of_its_type or known or ["Test"])
