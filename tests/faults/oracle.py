"""What must hold after a game, whatever went wrong in it.

Who was in time, and what was owed, is worked out from the players' ledger: the stamps on their
letters, and the deadlines printed in their mail. No verdict of the engine's is consulted.
"""

import hashlib
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import timedelta

from pbm.reports import export
from tests.faults import mafia
from tests.faults.players import HOST, HOUR, MAILBOX


def faults(players, doubts, clock_behind=timedelta()):
    """`doubts` counts the sendings that were cut off, each of which may cost one duplicate."""
    return [
        *(f"orders: {fault}" for fault in _orders(players, clock_behind)),
        *(f"mail: {fault}" for fault in _mail(players, doubts)),
        *(f"limit: {fault}" for fault in _limit(players, doubts, clock_behind)),
        *(f"draws: {fault}" for fault in _draws(players)),
        *(f"phases: {fault}" for fault in _phases(players, clock_behind)),
    ]


def _counted(players):
    """(turn, Message-ID, cause) of each order that the rules were given."""
    store, turn = players.context.store, 0
    for entry in store.events.after(players.id, 0):
        kind = (entry.origin, entry.event.type)
        turn += kind == ("engine", "turned")
        if kind == ("engine", "step") and (cause := entry.event.data["cause"])["kind"] == "order":
            yield turn, f"<{store.received.get(entry.mail).message_id}>", cause


def _in_time(players):
    return [m for m in sorted(players.letters) if m.at < players.told[m.to_answer.turn]]


def _first_orders(players):
    """Only a seat's first order of a phase stands."""
    return list({(m.to_answer.turn, m.seat): m for m in reversed(_in_time(players))}.values())


def _orders(players, clock_behind):
    counted, rules = list(_counted(players)), players.game.options.rules
    if rules.startswith("curse"):
        due = Counter((m.to_answer.turn, m.id, m.seat, m.target) for m in _first_orders(players))
        got = Counter((turn, id, c["seat"], c["args"]["target"]) for turn, id, c in counted)
    elif rules == "mafia":
        obeyed = [m for phase in mafia.phases(players).values() for m in phase.obeyed]
        due = Counter((m.to_answer.turn, m.id, m.seat, m.target) for m in obeyed)
        got = Counter((turn, id, c["seat"], c["args"].get("target")) for turn, id, c in counted)
        yield from mafia.wrong_results(players)
    else:
        # A mail holds several orders, and the wait may end early, once all have spoken.
        allowed = {(m.to_answer.turn, m.id) for m in _in_time(players)}
        forms = {form.name: form for form in players.game.rules.forms}
        opened = {copy.turn: copy.at for copy in reversed(players.copies) if copy.opening}
        stamps = {m.id: m.at for m in players.letters}
        got = Counter(
            {
                (turn, id): 1
                for turn, id, cause in counted
                # An order that is tied to no phase may fall in the next, once that is open.
                # A clock that is behind dates that opening as much too early.
                if (turn, id) in allowed
                or forms[cause["form"]].anchored
                or (forms[cause["form"]].timed and stamps[id] < opened[turn] - clock_behind)
            }
        )
        firsts = _first_orders(players) if rules == "belmain" else []
        due = Counter((allowed & set(got)) | {(m.to_answer.turn, m.id) for m in firsts})
    yield from (f"in time, but not counted: {order}" for order in due - got)
    yield from (f"counted, but late or twice: {order}" for order in got - due)


def _mail(players, doubts):
    game, store = players.game, players.context.store
    boxes = defaultdict(dict)
    for copy in players.copies:
        boxes[copy.to][copy.id] = copy
    if (extra := len(players.copies) - sum(map(len, boxes.values()))) > doubts:
        yield f"{extra} duplicates, from {doubts} sendings that were cut off"
    merged = _merged_receipts(players, boxes)
    hidden = _has_hidden_roles(game)
    day_votes = [m for m in _first_orders(players) if hidden and m.text.startswith("VOTE")]
    if game.options.rules == "mafia":
        obeyed = [m for phase in mafia.phases(players).values() for m in phase.obeyed]
        day_votes = [m for m in obeyed if "VOTE" in m.text]
    for seat, holder in game.holders.items():
        box = boxes[f"{holder.name.lower()}@example.org"].values()
        owed = Counter(["invitation", *(["card"] * hidden)])
        owed.update(f"opening {turn}" for turn in range(1, game.turn + 1))
        owed.update(f"receipt {m.id}" for m in players.letters if m.seat == seat)
        owed -= Counter(f"receipt <{id.strip('<>')}>" for id in merged.values())
        owed.update(f"vote of {game.holders[m.seat].name}" for m in day_votes if m.seat != seat)
        got = Counter(
            item for copy in box for item in _contents(copy) if hidden or "vote" not in item
        )
        del got[f"vote of {holder.name}"]
        yield from (f"{holder.name} never got the {item}" for item in owed - got)
        yield from (f"{holder.name} got the {item} under another Message-ID" for item in got - owed)
    queued = store.db.execute("SELECT key, address, kind FROM outbox WHERE kind != 'reminder'")
    for key, address, kind in queued:
        if (
            address != MAILBOX
            and key not in merged
            and f"<{key}@example.org>" not in boxes[address]
        ):
            yield f"a queued {kind} never reached {address}"


def _merged_receipts(players, boxes):
    """By key, what each receipt answers that a send limit folded into a later one that arrived."""
    sql = (
        "SELECT folded.key, folded.reply_to, later.address, later.key FROM outbox folded "
        "JOIN outbox later USING (address, kind) "
        "WHERE kind = 'receipt' AND folded.sent = 0 AND later.id > folded.id"
    )
    rows = players.context.store.db.execute(sql)
    limited = players.context.config.daily_limit
    return {key: id for key, id, to, by in rows if limited and f"<{by}@example.org>" in boxes[to]}


def _has_hidden_roles(game):
    return game.options.rules.startswith(("curse", "mafia"))


def _limit(players, doubts, clock_behind):
    """A clock that steps from behind to ahead shortens pbm's day by both steps."""
    if limit := players.context.config.daily_limit:
        times, day = sorted(copy.at for copy in players.copies), 24 * HOUR - 2 * clock_behind
        most = max(bisect_left(times, at + day) - n for n, at in enumerate(times))
        if most > limit + min(doubts, len(times) - len({copy.id for copy in players.copies})):
            yield f"{most} mails left in a day, and not {limit}"


def _contents(copy):
    if copy.opening:
        yield f"opening {copy.turn}"
    if copy.answers:
        yield f"receipt {copy.answers}"
    if "invited" in copy.subject:
        yield "invitation"
    if copy.subject.endswith("Your role card"):
        yield "card"
    voters = re.findall(r"(\w+) has (?:voted for|changed their vote|taken back their)", copy.text)
    yield from (f"vote of {name}" for name in voters)


def _draws(players):
    if players.log != players.context.store.events.after(players.id, 0):
        yield "the log is not as it was written"
    record = export.export(players.context, players.game)
    try:
        export.verify(record)
    except export.Differs as difference:
        yield str(difference)
    sealed = hashlib.sha256(record["seed"].encode()).hexdigest()
    seats = {f"{name.lower()}@example.org": seat for seat, name in record["names"].items()}
    for copy in players.copies:
        if "invited" in copy.subject and sealed not in copy.text:
            yield f"{copy.to} was given the fingerprint of another seed"
        if copy.subject.endswith("Your role card"):
            role = record["result"]["players"][seats[copy.to]]["role"]
            if f"Your role: {role}" not in copy.text:
                yield f"{copy.to} was sent a card that is not {role}"


def _phases(players, clock_behind):
    game = players.game
    paces, first = game.rules.paces(game.options.settings), {}
    for copy in players.copies:
        if copy.opening and copy.to != HOST:
            first.setdefault((copy.turn, copy.to), copy)
    hammers = mafia.phases(players) if game.options.rules == "mafia" else {}
    for turn in range(1, game.turn):
        ended, deadline = players.began[turn + 1], players.told.get(turn)
        copies = [copy for (its, _), copy in first.items() if its == turn]
        if not (deadline and any(copy.at <= ended for copy in copies)):
            yield f"turn {turn} ended unseen"
        elif hammer := turn in hammers and hammers[turn].hammer:
            if ended < hammer:
                yield f"turn {turn} ended at {ended}, before its hammer"
        elif ended < deadline:
            if _has_hidden_roles(game):  # in the others, a wait may end early
                yield f"turn {turn} ended at {ended}, but players were told {deadline}"
        elif game.options.rules != "norman":  # there a wait may be for one player alone
            least = paces[players.timers[turn]].length - HOUR - clock_behind
            for copy in copies:
                # A late notice for a few readers can't be told from a forged one.
                due = timedelta() if copy.id in players.told_late else least
                if copy.id not in players.refused and deadline - copy.at < due:
                    yield f"{copy.to} heard of turn {turn} only {deadline - copy.at} before its end"
