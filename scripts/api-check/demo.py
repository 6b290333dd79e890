"""A running demo, its callers, and orders that are kept alive for them to act on."""

import subprocess
from collections import defaultdict
from datetime import datetime, timedelta

import requests
from known import Known, plural

PHONES = {"member": "13800138000", "collector": "13800138500"}
# Where a route's word for a collection is not the one in answers.
COLLECTIONS = {
    "identities": "members",
    "shared_copies": "copies",
    "device_messages": "messages",
    "message_archives": "archives",
    "accounts": "service_accounts",
    "cells": "grids",
    "offers": "card_offers",
}


def collection_of(path):
    return plural([word for word in path.split("/") if not word.startswith("{")][-1])


class Demo:
    def __init__(self, url, binary):
        self.url, self.binary, self.http = url, binary, requests.Session()
        self.tokens, self.known, self.live = {"visitor": None}, defaultdict(Known), {}
        for caller in ["owner", *PHONES]:
            self.sign_in(caller)
        self.add_services()

    def sign_in(self, caller):
        if caller == "owner":
            self.tokens[caller] = subprocess.check_output([self.binary, "token"], text=True).strip()
        else:
            self.tokens[caller] = self.send("visitor", "POST", "/sandbox/members", {"phone": PHONES[caller]})["token"]

    def sign_in_again(self):
        """Those whose token a case has ended."""
        for caller in ["owner", *PHONES]:
            if not self.send(caller, "GET", "/inbox?limit=1"):
                self.sign_in(caller)

    def headers(self, caller):
        return {"Authorization": f"Bearer {self.tokens[caller]}"} if self.tokens[caller] else {}

    def send(self, caller, method, path, body=None):
        """The answer, or nothing if it is a refusal or not JSON."""
        answer = self.http.request(method, self.url + path, json=body, headers=self.headers(caller))
        assert answer.status_code != 500, f"{method} {path}: {answer.text}"
        if self.settle_debt(answer):
            return self.send(caller, method, path, body)
        return answer.json() if answer.ok and answer.headers.get("content-type") == "application/json" else {}

    def settle_debt(self, answer):
        """A member who owes can order nothing. Says whether this answer named a debt that is now paid."""
        is_debt = answer.status_code == 403 and answer.json()["code"] == "unpaid_debt"
        return is_debt and self.pay({"id": answer.json()["order_id"]}).get("due") == 0

    def ids(self, caller, collection):
        collection = COLLECTIONS.get(collection, collection)
        return self.known[caller].ids[collection] or self.known["owner"].ids[collection]

    def values(self, caller, field):
        if field.endswith("_id") and (ids := self.ids(caller, plural(field[:-3]))):
            return ids
        return self.known[caller].values[field] or self.known["owner"].values[field]

    def record(self, id):
        return self.known["owner"].records.get(id, {})

    def add_services(self):
        """The demo has none, and bills and deliveries need them."""
        self.send("owner", "PUT", "/admin/settings/brand", {"public_url": "http://127.0.0.1:8080"})
        for setup in [
            {"service": "stripe", "secret_key": "sk_test_none", "webhook_secret": "whsec_none"},
            {"service": "staff_sms", "phones": ["13900000000"], "topics": ["dispute"]},
        ]:
            assert self.send("owner", "POST", "/admin/service-accounts", {"name": "Test", "setup": setup}), setup

    def explore(self, paths):
        """Reads every list, and then a few of each list's records."""
        for path in sorted(paths, key=lambda path: "{" in path):
            for caller in ["owner"] if path.startswith("/admin/") else PHONES:
                ids = self.ids(caller, collection_of(path.split("/{")[0]))[:3] if "{" in path else [""]
                for id in ids:
                    self.known[caller].learn(self.send(caller, "GET", path.replace("{id}", id)), collection_of(path))

    def soon(self, minutes):
        now = datetime.fromisoformat(self.send("visitor", "GET", "/site")["now"].replace("Z", "+00:00"))
        return (now + timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:00Z")

    def live_orders(self):
        """The member's orders that can still be acted on. Each is placed anew once a case has moved it on."""
        places = {"visit": self.visit, "booking": self.booking, "pickup": self.pickup, "unpaid": self.top_up}
        for kind, place in places.items():
            old = self.live.get(kind)
            if not old or self.send("member", "GET", f"/orders/{old['id']}").get("state") != old["state"]:
                self.live[kind] = place()
        loans = self.send("member", "GET", "/loans?open=true").get("items", [])
        return [order["id"] for order in [*self.live.values(), *loans] if order]

    def pay(self, order):
        if payment := self.send("member", "POST", f"/orders/{order['id']}/payments", {"provider": "sandbox"}):
            self.send("visitor", "POST", f"/sandbox/payments/{payment['id']}/succeed")
        return self.send("member", "GET", f"/orders/{order['id']}")

    def booking(self, in_minutes=24 * 60, spaces=None):
        stay = {"start": self.soon(in_minutes), "end": self.soon(in_minutes + 120)}
        spaces = spaces or self.ids("owner", "spaces")
        orders = (self.send("member", "POST", "/bookings", {"space_id": id, **stay}) for id in spaces)
        return next((self.pay(order) for order in orders if order), {})

    def visit(self):
        """In a new space, since an earlier visit leaves its own to be cleaned."""
        model = self.record(self.ids("owner", "spaces")[0])
        fields = {field: model[field] for field in ["shop_id", "name", "kind", "capacity", "rate_plan_id"]}
        space = self.send("owner", "POST", "/admin/spaces", fields)
        order = space and self.booking(0, [space["id"]])
        return order and self.send("owner", "POST", f"/admin/orders/{order['id']}/admit", {"reason": "Test"}) or order

    def pickup(self):
        address = {"address": "Test", "location": {"lat": 30.2186, "lng": 120.1287, "datum": "gcj02"}}
        return self.send("member", "POST", "/pickups", address)

    def top_up(self):
        offer = self.ids("owner", "topup_offers")[0]
        return self.send("member", "POST", "/topups", {"shop_id": self.ids("owner", "shops")[0], "offer_id": offer})
