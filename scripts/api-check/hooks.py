"""Gives each case that Schemathesis generates a caller and real ids, so that it gets past 401, 404 and the first 422."""

import atexit
import json
import os
import random
from collections import defaultdict
from pathlib import Path

import schemathesis
from demo import Demo, collection_of
from plausible import Plausible

demo = Demo(os.environ["API_URL"], os.environ["WUREN_BIN"])
dice = random.Random(os.environ["API_SEED"])
statuses = defaultdict(set)
# How often an operation has met a record of the wrong kind or state. Each time it moves on to the next.
misses = defaultdict(int)
# What edits replaced. It is put back, or odd hours and prices would refuse every later booking.
originals = {}
document = demo.send("visitor", "GET", "/openapi.json")
plausible = Plausible(document, demo, dice)

# What would otherwise leave the rest of the run with nothing to work on.
UNDOING = {"retire": "reinstate", "ban": "unban", "pause": "resume"}
ENDING_TOKENS = ("/auth/sign-out", "/me/delete", "/admin/me", "/admin/members/", "/admin/staff/", "/admin/tokens/")
SAMPLES = Path(__file__).parents[2] / "crates/wuren/tests/product/samples"
# The edges of what the two databases store, which a few generated cases seldom hit.
EDGES = {
    str: ["a\0b", "茶" * 3000, "9999-12-31", "0001-01-01", "8999-12-31T23:59:00Z", "1900-01-01T00:00:00Z"],
    int: [0, -1, 2**16 - 1, 2**31 - 1, 2**31, 2**32 - 1, 10**10, 2**63 - 1, -(2**63)],
}


for path, operations in document["paths"].items():
    for operation in operations.values():
        assert all(status.isdigit() for status in operation["responses"]), f"{path} has a catch-all answer"
demo.explore([path for path, operations in document["paths"].items() if "get" in operations])


def has_succeeded(label):
    return any(status < 300 for status in statuses[label])


def next_caller(operation, is_first):
    """Whoever the route is for, and now and then the others."""
    if operation.path.startswith("/admin/"):
        usual, others = "owner", ["member", "visitor"]
    else:
        is_collectors = operation.path.startswith("/collector") or operation.path.endswith(("/weigh", "/hand-back"))
        usual, others = "collector" if is_collectors else "member", ["owner", "visitor"]
    return usual if is_first or dice.random() < 0.9 else dice.choice(others)


def at_an_edge(value):
    if isinstance(value, (dict, list)) and value:
        place, changed = dice.choice(list(value) if isinstance(value, dict) else range(len(value))), value.copy()
        changed[place] = at_an_edge(value[place])
        return changed
    return dice.choice(EDGES.get(type(value), [value]))


def nearly(valid, generated):
    """One field is odd. The first fault ends a request, so more would hide each other."""
    either = generated | valid
    if not either:
        return valid
    odd = dice.choice(list(either))
    return valid | {odd: generated[odd] if odd in generated and dice.random() < 0.4 else at_an_edge(either[odd])}


def real_in_path(caller, path, name):
    collection = path.split("/{")[0]
    if name == "id" and collection.endswith("/orders"):
        return demo.live_orders() + demo.ids(caller, "orders")
    if name == "kind":
        return [item["kind"] for item in demo.send("owner", "GET", collection)["items"]]
    return demo.ids(caller, collection_of(collection)) if name == "id" else demo.values(caller, name)


def real_file(case):
    if case.path.endswith("/uploads"):
        return next(Path("data/uploads/small").iterdir()).read_bytes()
    sample = SAMPLES / f"{case.path_parameters.get('kind')}.csv"
    return sample.read_bytes() if "/imports/" in case.path and sample.exists() else case.body


def make_real(case, caller, operation):
    """Plain input until the operation has succeeded. From then on, and now and then before, something is odd."""
    label = case.operation.label
    is_odd = dice.random() < (0.85 if has_succeeded(label) else 0.3 if statuses[label] else 0)
    options = dice.choice([0, 0.5]) if statuses[label] else 0
    for name, generated in case.path_parameters.items():
        candidates = real_in_path(caller, case.path, name) or [generated]
        case.path_parameters[name] = candidates[misses[label] % len(candidates)]

    generated_query, case.query = dict(case.query or {}), {}
    for one in operation.get("parameters", []):
        if one["in"] == "query" and (one["required"] or one["name"] != "cursor" and dice.random() < options):
            case.query[one["name"]] = plausible.value(caller, one["name"], one["schema"])

    content = operation.get("requestBody", {}).get("content", {})
    if "application/json" in content:
        schema, stored = content["application/json"]["schema"], None
        if case.operation.method == "put":
            stored = demo.send(caller, "GET", case.formatted_path) or demo.record(case.path_parameters.get("id"))
            stored = stored.get("values", stored)
            originals.setdefault(case.formatted_path, stored and plausible.value(caller, "", schema, stored))
        generated = case.body if isinstance(case.body, dict) else {}
        case.body = plausible.value(caller, "", schema, stored, options)
        case.media_type = "application/json"
        if is_odd:
            case.body = nearly(case.body, generated)
        return
    if content:
        case.body = real_file(case)
    if is_odd:
        case.query = nearly(case.query, generated_query)


@schemathesis.hook
def before_call(_context, case, _kwargs):
    is_first = not statuses[case.operation.label]
    caller, is_left_as_generated = next_caller(case.operation, is_first), not is_first and dice.random() < 0.15
    case.headers = {**((case.headers or {}) if is_left_as_generated else {}), **demo.headers(caller)}
    if case.path == "/sandbox/clock":
        # A jump runs every job that falls due, which over thousands of years is endless.
        case.body = {"to": demo.soon(2)}
    elif not is_left_as_generated:
        make_real(case, caller, document["paths"][case.path][case.operation.method])


@schemathesis.hook
def after_call(_context, case, response):
    statuses[case.operation.label].add(response.status_code)
    misses[case.operation.label] += response.status_code in [404, 409] or dice.random() < 0.1
    demo.settle_debt(response)
    if response.status_code >= 300 or case.operation.method == "get":
        return
    if response.status_code == 201:
        sent = case.headers.get("Authorization")
        caller = next(caller for caller in demo.tokens if demo.headers(caller).get("Authorization") == sent)
        demo.known[caller].learn(response.json(), collection_of(case.path))
        # A member may hold only a few unpaid orders.
        if caller == "member" and response.json().get("state") == "pending_payment":
            demo.pay(response.json())
    if case.operation.method == "put" and case.path.startswith("/admin/") and originals.get(case.formatted_path):
        demo.send("owner", "PUT", case.formatted_path, originals[case.formatted_path])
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
    lines = (f"{'succeeded' if has_succeeded(label) else 'refused'} {label} {sorted(statuses[label])}\n" for label in statuses)
    Path("reach").write_text("".join(lines))
