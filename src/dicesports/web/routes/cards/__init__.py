"""Real players: the sets, their teams' cards, and replays."""

from dicesports.web.routes.cards import replays, sets, teams

routes = [*sets.routes, *teams.routes, *replays.routes]
