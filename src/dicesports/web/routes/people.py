"""The people of this device: adding and changing them, and who is playing."""

from starlette.requests import Request
from starlette.responses import Response

from dicesports.club.names import as_known, read_colour
from dicesports.club.people import FACES, PAINTS, Helps, Person, read_face
from dicesports.errors import DiceSportsError
from dicesports.text import clean_name
from dicesports.web.access import OwnersRoute, store_of
from dicesports.web.forms import form, whole_number
from dicesports.web.pages import redirect, render


def everyone(request: Request) -> Response:
    people = store_of(request).people
    if not any(each.name for each in people.all()):
        return redirect(request, "/people/new")
    tallies = {each.id: people.tallies(each.id) for each in people.all()}
    return render(request, "people.html", people=people.all(), tallies=tallies)


def _newcomer(request: Request) -> Person:
    """The first to be named keeps whatever has been done here so far."""
    people = store_of(request).people
    if not people.current().name:
        return people.current()
    faces, colours = zip(*((each.face, each.colour) for each in people.all()), strict=True)
    return Person(face=min(FACES, key=faces.count), colour=min(PAINTS.values(), key=colours.count))


def edit(request: Request) -> Response:
    people, person_id = store_of(request).people, request.path_params.get("id")
    person, fault = people.load(person_id) if person_id else _newcomer(request), ""
    if request.method == "POST":
        given = form(request)
        try:
            face, colour = read_face(given.get("face", "")), read_colour(given.get("colour", ""))
            person = Person(person.id, given.get("name", ""), face, colour, Helps().changed(given))
            # The store refuses somebody else's name, and so it refuses one that looks like theirs.
            others = [each.name for each in people.all() if each.name and each.id != person.id]
            person = person._replace(name=as_known(clean_name(person.name), others))
            if person.id:
                people.save(person)
            else:
                people.add(person)
            return redirect(request, "/people")
        except DiceSportsError as error:
            fault = str(error)
    faces = [(each, each) for each in FACES]
    page = {"person": person, "is_new": not person_id, "faces": faces, "paints": PAINTS}
    return render(request, "person.html", 400 if fault else 200, fault=fault, **page)


def delete(request: Request) -> Response:
    people = store_of(request).people
    people.delete(people.load(request.path_params["id"]).id)
    return redirect(request, "/people")


def set_playing(request: Request) -> Response:
    first, second = (whole_number(form(request).get(key, 0), "A person") for key in ("0", "1"))
    store_of(request).people.set_playing(first, second)
    return redirect(request, "/")


routes = [
    OwnersRoute("/people", everyone),
    OwnersRoute("/people/new", edit, methods=["GET", "POST"]),
    OwnersRoute("/people/playing", set_playing, methods=["POST"]),
    OwnersRoute("/people/{id:int}", edit, methods=["GET", "POST"]),
    OwnersRoute("/people/{id:int}/delete", delete, methods=["POST"]),
]
