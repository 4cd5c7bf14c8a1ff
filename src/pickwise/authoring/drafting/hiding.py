"""The columns that the author calls private, or has to be asked about."""

from pickwise.authoring.drafting import concepts
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.roles import Roles, Settled
from pickwise.authoring.drafting.weighing import Inquiry
from pickwise.errors import InputError
from pickwise.text import quoted

_NEVER_SHOWN = ("available", "private", "currency")


def mark_private(features: list[Feature], settled: Settled) -> None:
    """The author's columns join the guessed ones, so that naming one exposes no other. Only "none" undoes a guess."""
    columns = settled.get("private")
    for each in features:
        if columns and each.spec.column in columns:
            each.concept = concepts.PRIVATE
        elif columns == () and each.concept is concepts.PRIVATE:
            each.concept = concepts.UNKNOWN_NUMBER if each.kind == "number" else concepts.UNKNOWN


def ask_what_is_private(inquiry: Inquiry, roles: Roles) -> None:
    """No value shows that it is a secret. Only its header can, and so the author must where that is not understood."""
    if inquiry.knows_headers:
        return
    unknown = [each for each in inquiry.columns if not each.concept.key and each not in roles.needed]
    if likely := [each for each in unknown if each.kind != "boolean" and not each.is_prose and len(each.counts) > 1]:
        why = "Few headers are in known words, so shoppers may be shown a cost, a supplier or the stock. Name any such."
        inquiry.doubt("private", why, sorted(likely, key=lambda each: each.kind != "number"))


def check_hidden(roles: Roles, settled: Settled) -> None:
    """Refuse a private column in a role through which shoppers would see it."""
    for role, columns in {**roles.columns, **settled}.items():
        if role not in _NEVER_SHOWN and (both := [each for each in columns if each in settled.get("private", ())]):
            raise InputError(
                f"{quoted(both[0])} cannot be private and also the {role}, which shoppers see. "
                f"Give --{role} another column, or none."
            )
