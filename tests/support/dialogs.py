"""A laptop advisor to talk to, and a way to say several things in a row."""

import json
import re

SHOP = """
title: Laptop shop
questions:
  usage:
    ask: What is it for?
    help: The use settles the graphics.
    options: {office: Office work, gaming: Gaming, travel: On the road}
    default: office
    priority: 5
  streaming: {ask: "Do you stream?", type: boolean, ask_when: usage == "gaming"}
  budget: {ask: "How much?", attribute: price, match: at_most, suggest: [300, 800, 1600], default: 1000, priority: 9}
  light: {ask: "Will you carry it?", type: boolean, default: false}
  brand: {ask: "Which brands?", attribute: brand, multiple: true}
compatibility:
  travel_is_light: {when: usage == "travel", require: light, because: A travel laptop gets carried.}
filters:
  graphics: {when: usage == "gaming", require: '"Nvidia" in product.gpu'}
  encoder: {when: streaming, require: product.ram >= 16}
  portable: {when: light, require: product.weight <= 1.5}
utility:
  economy: {weight: 2, score: {price: lower}}
  power: {score: {ram: higher}}
dialog: {enough: 0}
"""


def act(action, **arguments):
    return {"action": action, **arguments}


def answer(question, value):
    return act("answer", question=question, value=value)


def talk(advisor, *messages, answers=None, after=None):
    """The last turn. The state travels as JSON, as it would over HTTP."""
    turn = after or advisor.start(answers)
    for message in messages:
        turn = advisor.reply(json.loads(json.dumps(turn.state)), message)
    return turn


def listed(turn):
    return [product.id for product in (*turn.result.products, *turn.result.alternatives)]


def counts(turn):
    return {option.label: option.count for option in turn.question.options}


def promised(offer):
    return int(re.findall(r"\d[\d,]*", offer.label)[-1].replace(",", ""))
