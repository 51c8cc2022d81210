"""A lesson's pages: choosing a game, the experiment, a class's teacher, and its pupils."""

from dicesports.web.routes.lesson import choosing, experiment, pupil, teacher

routes = [*choosing.routes, *experiment.routes, *teacher.routes, *pupil.routes]
