"""The strategy card on a page. The page never waits for it, but asks until it is ready."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from dicesports.core.rules import Rules
from dicesports.web.host import host_of, solving
from dicesports.web.pages import render, templates_for
from dicesports.wording.guide import guide, has_strategy_card

# The share of the wait that solving takes.
_SOLVING = 0.3


def card_progress(request: Request, rules: Rules) -> float | None:
    """Start on the card if need be. Gives the share done, or None with nothing to wait for."""
    if not has_strategy_card(rules):
        return None
    if (share := solving(request, rules)) is not None:
        return _SOLVING * share
    from dicesports.analysis.strategy.card import start_card

    share = start_card(rules, host_of(request).background)
    return None if share is None else _SOLVING + (1 - _SOLVING) * share


def rules_page(request: Request, rules: Rules, **context: object) -> Response:
    """How to play or, with `?strategy`, the card's part of that page."""
    wanted = has_strategy_card(rules)
    if "strategy" not in request.query_params:
        return render(request, "rules.html", rules=rules, how=guide(rules), card=wanted, **context)
    if (share := card_progress(request, rules)) is not None or not wanted:
        return JSONResponse({"solving": share})
    from dicesports.analysis.strategy.card import strategy_card

    template = templates_for(host_of(request)).get_template("strategy.html")
    return JSONResponse({"solving": None, "html": template.render(card=strategy_card(rules))})
