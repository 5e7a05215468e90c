"""Reading a board's page, and pressing its buttons as a browser without scripts does."""

import re

from django.test import Client
from django.utils.html import strip_tags

from icehouse.people.guests import new_guest


def played(page):
    """The moves that lead to the position in view."""
    return " ".join(move for moves in page.context["analysis"].record.made for move in moves)


def listed(page):
    """The move list as a record would have it, with its comments and marks."""
    html = str(page.context["outline"].html)
    signs = {'<li class="turns__line"': "(", "</ol>": ")"}
    found = re.findall(
        r'<code>(.*?)</code>|mark"><b>(.*?)<|comment">.*?<bdi>(.*?)</bdi>|(<li class="turns__line"|</ol>)',
        html,
    )
    return " ".join(
        move or mark or signs.get(sign) or f"{{{said}}}" for move, mark, said, sign in found
    )


def rows(page):
    """The words of each row but the first."""
    found = re.findall(r"</i>(.*?)</button>", str(page.context["outline"].html), re.DOTALL)
    return [strip_tags(row).strip() for row in found[1:]]


def text_of(page):
    """Less what differs from one request to the next."""
    return re.sub(r'name="(csrfmiddlewaretoken|form_id)" value="\w+"', "", page.text)


def frames(client, url):
    return client.get(f"{url}{'&' if '?' in url else '?'}as=reel").json()["frames"]


class Reader:
    """Someone at a board, who stays on the page that their last press led to."""

    def __init__(self, url, name=None, client=None):
        self.client = client or Client()
        if name:
            self.person = new_guest(name)
            self.client.force_login(self.person)
        self.open(url)

    def open(self, url):
        self.page = self.client.get(url, follow=True)
        assert self.page.status_code == 200
        return self

    def reload(self):
        return self.open(self.url)

    @property
    def url(self):
        return self.page.context["url"]

    @property
    def listed(self):
        return listed(self.page)

    @property
    def played(self):
        return played(self.page)

    def send(self, **fields):
        return self.client.post(self.url, fields, follow=True)

    def press(self, action="", **fields):
        self.page = self.send(action=action, **fields)
        assert self.page.status_code == 200, strip_tags(self.page.text.split("<main")[1])
        return self

    def play(self, moves):
        for move in moves.split():
            self.press(move=move)
        return self

    def step(self, name, times=1):
        for _ in range(times):
            self.open(self.page.context["steps"]["urls"][name])
        return self

    def button(self, verb):
        """The action of the one button that does this."""
        (action,) = re.findall(rf'name="action" value="({verb}:[^"]*)"', self.page.text)
        return action

    def use(self, verb):
        return self.press(self.button(verb))

    def comment(self, text):
        return self.press("comment", text=text, was=self.page.context["comment"])

    def save(self):
        self.page = self.client.post(self.page.context["save_url"], follow=True)
        self.study = self.page.context["study"]
        return self

    def invite(self, name):
        """Another editor, who has come by the link for writing."""
        link = self.reload().page.context["write_url"]
        other = Reader(self.study.get_absolute_url(), name)
        other.page = other.client.post(link, follow=True)
        assert other.page.context["visit"].editor
        return other
