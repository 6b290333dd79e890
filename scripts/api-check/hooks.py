"""Gives each case that Schemathesis generates a caller and real ids, so that it gets past 401, 404 and the first 422."""

import atexit
import itertools
import json
import os
import random
from collections import defaultdict
from pathlib import Path

import schemathesis
from demo import Demo, collection_of

demo = Demo(os.environ["API_URL"], os.environ["WUREN_BIN"])
dice = random.Random(os.environ["API_SEED"])
statuses = defaultdict(set)
turns = defaultdict(itertools.count)
document = {}

# What would otherwise leave the rest of the run with nothing to work on.
UNDOING = {"retire": "reinstate", "ban": "unban", "pause": "resume"}
ENDING_TOKENS = ("/auth/sign-out", "/me/delete", "/admin/me", "/admin/members/", "/admin/staff/", "/admin/tokens/")
MINUTES_AHEAD = {"start": 3000, "end": 3120, "starts_at": 0, "ends_at": 600}
USUAL = {"reason": "Test", "provider": "sandbox", "minutes": 30, "quantity": 1, "stars": 5, "change": 1, "amount": 1000}
# The edges of what the two databases store, which a few generated cases seldom hit.
EDGES = {
    str: ["a\0b", "茶" * 3000, "9999-12-31", "0001-01-01", "8999-12-31T23:59:00Z", "1900-01-01T00:00:00Z"],
    int: [0, -1, 2**16 - 1, 2**31 - 1, 2**31, 2**32 - 1, 10**10, 2**63 - 1, -(2**63)],
}


@schemathesis.hook
def before_load_schema(_context, raw_schema):
    if document:
        return
    document.update(json.loads(json.dumps(raw_schema)))
    for path, operations in document["paths"].items():
        for operation in operations.values():
            assert all(status.isdigit() for status in operation["responses"]), f"{path} has a catch-all answer"
    demo.explore([path for path, operations in document["paths"].items() if "get" in operations])


def next_caller(operation):
    """Whoever the route is for, and now and then the others."""
    if operation.path.startswith("/admin/"):
        usual, others = "owner", ["member", "visitor"]
    else:
        is_collectors = operation.path.startswith("/collector") or operation.path.endswith(("/weigh", "/hand-back"))
        usual, others = "collector" if is_collectors else "member", ["owner", "visitor"]
    return dict(enumerate(others)).get(next(turns[operation.label]) % 20, usual)


def parts_of(schema):
    if "$ref" in schema:
        return parts_of(document["components"]["schemas"][schema["$ref"].split("/")[-1]])
    return [schema, *(part for inner in schema.get("allOf", []) for part in parts_of(inner))]


def real(caller, field, generated):
    if field in MINUTES_AHEAD:
        return demo.soon(MINUTES_AHEAD[field])
    if field in ["from", "to", "date"]:
        return demo.soon(-24 * 60)[:10]
    return USUAL.get(field) or dice.choice(demo.values(caller, field) or [generated])


def at_an_edge(value):
    if isinstance(value, (dict, list)) and value:
        place, changed = dice.choice(list(value) if isinstance(value, dict) else range(len(value))), value.copy()
        changed[place] = at_an_edge(value[place])
        return changed
    return dice.choice(EDGES.get(type(value), [value]))


def nearly(valid, generated):
    """At most one field is odd. The first fault ends a request, so more would hide each other."""
    either = generated | valid
    if not either or dice.random() < 0.3:
        return valid
    odd = dice.choice(list(either))
    return valid | {odd: generated[odd] if odd in generated and dice.random() < 0.5 else at_an_edge(either[odd])}


def real_in_path(caller, path, name):
    collection = path.split("/{")[0]
    if name == "id" and collection.endswith("/orders") and dice.random() < 0.8:
        return demo.live_orders()
    if name == "kind":
        return [item["kind"] for item in demo.send("owner", "GET", collection)["items"]]
    return demo.ids(caller, collection_of(collection)) if name == "id" else demo.values(caller, name)


def make_real(case, caller, operation):
    for name, generated in case.path_parameters.items():
        case.path_parameters[name] = dice.choice(real_in_path(caller, case.path, name) or [generated])

    query = dict(case.query or {})
    needed = [one["name"] for one in operation.get("parameters", []) if one["in"] == "query" and one["required"]]
    case.query = nearly({name: real(caller, name, query.get(name)) for name in needed}, query)

    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    if schema and isinstance(case.body, dict):
        parts = parts_of(schema)
        needed = [field for part in parts for field in part.get("required", [])]
        valid = {field: real(caller, field, case.body.get(field)) for field in needed}
        if case.operation.method == "put":
            stored = demo.send(caller, "GET", case.formatted_path)
            valid |= {field: stored[field] for part in parts for field in part.get("properties", {}) if field in stored}
        case.body = nearly(valid, case.body)


@schemathesis.hook
def before_call(_context, case, _kwargs):
    caller, is_left_as_generated = next_caller(case.operation), dice.random() < 0.15
    case.headers = {**(case.headers if is_left_as_generated else {}), **demo.headers(caller)}
    if case.path == "/sandbox/clock":
        # A jump runs every job that falls due, which over thousands of years is endless.
        case.body = {"to": demo.soon(2)}
    elif not is_left_as_generated:
        make_real(case, caller, document["paths"][case.path][case.operation.method])


@schemathesis.hook
def after_call(_context, case, response):
    statuses[case.operation.label].add(response.status_code)
    if response.status_code >= 300 or case.operation.method == "get":
        return
    if response.status_code == 201:
        sent = case.headers.get("Authorization")
        caller = next(caller for caller in demo.tokens if demo.headers(caller).get("Authorization") == sent)
        demo.known[caller].learn(response.json(), collection_of(case.path))
    if case.path.startswith(ENDING_TOKENS):
        demo.sign_in_again()
    path, _, action = case.formatted_path.rpartition("/")
    if action in UNDOING and path.startswith("/admin/"):
        demo.send("owner", "POST", f"{path}/{UNDOING[action]}", case.body if isinstance(case.body, dict) else {})


@schemathesis.check
def the_database_is_never_unavailable(_context, response, _case):
    assert response.status_code != 503 or response.json()["code"] != "busy", "503 busy, with a single client"


@atexit.register
def write_reach():
    lines = (f"{'succeeded' if min(seen) < 300 else 'refused'} {label} {sorted(seen)}\n" for label, seen in statuses.items())
    Path("reach").write_text("".join(lines))
