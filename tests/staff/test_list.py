import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Table
from icehouse.tables.services import chat, names
from tests.benchmarks.history import fill
from tests.staff.admins import LIST, act, age, listed, page, plain
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def search(client, text):
    return client.post(LIST, {"q": text}, follow=True)


def found(response):
    return [table.id for table in response.context["cl"].result_list]


@pytest.mark.parametrize(
    "text",
    [
        "{id}",
        "  {ID} ",
        "https://games.example.org/t/{id}?at=3#chat",
        "games.example.org/t/{id}",
        "({id}).",
        "http://localhost:8000/admin/tables/table/{id}/change/",
        "http://localhost/api/v1/tables/{id}/record",
        "Join me! https://games.example.org{invite}.",
        "https://mail.example.org/out?to=https%3A%2F%2Fgames.example.org%2Ft%2F{id}",
    ],
)
def test_a_table_is_found_by_its_id_or_any_link(reviewer, text):
    party, _other = Party(), Party()
    text = text.format(id=party.id, ID=party.id.upper(), invite=party.table.invite_path)
    assert found(search(reviewer, text)) == [party.id]
    assert listed(reviewer, q=text) == [party.id]
    filtered = f"{LIST}?game=quicksand&status=over&until=2001-01-01&p=2"
    assert found(reviewer.post(filtered, {"q": text}, follow=True)) == [party.id]
    assert listed(reviewer, q=text, status="over") == [party.id]


@pytest.mark.parametrize(
    "text", ["https://a.example{path}", "{path}", "{secret}", "/join/222222222222/{secret}"]
)
def test_a_pasted_invite_reaches_no_address_and_no_page(reviewer, text):
    table = Party().table
    text = text.format(path=table.invite_path, secret=table.invite)
    assert 'method="post" role="search"' in reviewer.get(LIST).text
    for response in search(reviewer, text), reviewer.get(LIST, {"q": text}, follow=True):
        assert response.redirect_chain
        assert table.invite not in f"{response.redirect_chain} {response.text}"


def test_a_link_to_no_table_says_so(reviewer):
    assert "nor a link to a table" in search(reviewer, "https://a.example/t/222222222222").text


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Łucja Straße", "łUCJA STRASSE"),
        ("Chloé", "CHLOE\u0301"),
        ("Bold Otter", "bold"),
        ("Bold Otter", "otter"),
        ("Élodie", "ELODIE"),
        ("Elodie", "élodie"),
        ("Łucja", "lucja"),
        ("Mary Ann Smith", " smith  mary"),
        ("O’Neil", "o'neil"),
        ("Иван 🐜", "🐜"),
        ("AC/DC", "ac/dc"),
        ("100%_", "%_"),
    ],
)
def test_a_table_is_found_by_a_players_name(reviewer, name, typed):
    party, _other = Party(), Party()
    names.rename(party.people[2], name)
    assert found(search(reviewer, typed)) == [party.id]


def test_one_name_hides_no_other(reviewer):
    parties = [Party(), Party(), Party()]
    for party, name in zip(parties, ["Smithers", "Mary Ann Smith", "Goldsmith"], strict=True):
        names.rename(party.people[2], name)
    assert set(found(search(reviewer, "smith"))) == {party.id for party in parties}
    assert "Search without the filters" in reviewer.get(LIST, {"q": "smith", "status": "over"}).text
    assert found(search(reviewer, "\u0301")) == []


def test_the_list_counts_the_turns_played_and_goes_by_the_last_move(reviewer):
    old = age(Party().play("Sa1 Sb2 1:leave"), moved_at=9)
    fresh, silent = Party().play("Sa1"), Party().play("1:leave")
    yesterday = age(Party().play("Sa1"), moved_at=1.5)
    assert '<td class="field-turns">2</td>' in reviewer.get(LIST, {"q": old.id}).text
    assert listed(reviewer, moved="hour") == listed(reviewer, moved="day") == [fresh.id]
    assert listed(reviewer, moved="week") == [yesterday.id, fresh.id]
    assert listed(reviewer, moved="earlier") == [old.id]
    assert listed(reviewer, moved="never") == [silent.id]
    assert listed(reviewer, o="-6") == [fresh.id, yesterday.id, old.id, silent.id]


def test_a_search_keeps_the_filters(reviewer):
    _ambush, quicksand = Party(), Party("quicksand")
    response = reviewer.post(f"{LIST}?game=quicksand&p=2", {"q": "ann"}, follow=True)
    assert found(response) == [quicksand.id]


def test_each_filter(reviewer):
    waiting = age(Party("antshouse", present=1), created_at=40)
    resigned = age(Party("quicksand").play("1:leave"), created_at=3)
    talkative = Party()
    chat.speak(talkative.id, talkative.people[1], "rude")
    chat.report(talkative.id, talkative.people[2], talkative.table.log_length)
    day = resigned.table.created_at.date()
    assert listed(reviewer) == [talkative.id, resigned.id, waiting.id]
    assert listed(reviewer, game="quicksand") == [resigned.id]
    assert listed(reviewer, status="open") == [waiting.id]
    assert listed(reviewer, ending="resigned") == [resigned.id]
    assert listed(reviewer, attention="reported") == [talkative.id]
    assert listed(reviewer, since=day) == [talkative.id, resigned.id]
    assert listed(reviewer, since=day, until=day) == [resigned.id]
    assert listed(reviewer, since="", until=day) == [resigned.id, waiting.id]
    assert "Bob wins Resignation" in plain(reviewer.get(LIST).text)


def test_stuck_means_a_late_worker_or_a_stalled_game_with_no_clock_running(reviewer):
    slow = TimeControl.days(14)
    stuck = [
        age(Party(present=1), wake_at=0.01),
        age(Party().play("Sa1 Sb2"), waiting_since=8),
        age(Party(clock=slow), waiting_since=8),
    ]
    age(Party(clock=slow).play("Sa1 Sb2"), waiting_since=8)
    age(Party(), waiting_since=6)
    age(Party(present=1), waiting_since=8)
    age(Party().play("1:leave"), waiting_since=8)
    assert set(listed(reviewer, attention="stuck")) == {party.id for party in stuck}


@pytest.mark.parametrize(
    "query",
    [
        *["since=soon", "game=%00", "q=%00%ff", "p=999", "o=9.x", "until=9999-12-31"],
        *["moved=x", "person=x", "person=%00", "person=" + "9" * 30, "q=" + "x" * 5000],
    ],
    ids=lambda query: query[:20],
)
def test_a_bad_address_still_gives_the_list(reviewer, query):
    assert reviewer.get(f"{LIST}?{query}", follow=True).status_code == 200


def test_a_ticked_id_that_is_no_id_is_refused(reviewer):
    assert act(reviewer, "verify", "\x00").status_code == 400


def test_the_number_of_queries_does_not_grow_with_the_rows(reviewer, django_assert_num_queries):
    fill(120, whole_share=0)
    Table.objects.update(rated=True)
    longest = Table.objects.filter(game="ambush").latest("log_length")
    page(reviewer, longest)  # It asks for the game's review.
    signing_in = 5  # The session, the person, their second factor, and two kinds of permission.
    for url, queries in [
        (LIST, 3),
        (f"{LIST}?game=ambush&status=over&ending=resigned&since=2001-01-01", 3),
        (f"{LIST}?q=ann", 3),
        (f"{LIST}?moved=earlier&o=-6", 3),
        (f"{LIST}?person={longest.host_id}", 4),
        (f"{LIST}{longest.id}/change/", 9),
        (f"{LIST}overview/", 10),
        (f"{LIST}overview/?days=all", 10),
        ("/admin/", 9),
    ]:
        with django_assert_num_queries(signing_in + queries):
            assert reviewer.get(url).status_code == 200


def plans(client, query):
    """How the database would find the rows of the list, and count them."""
    with CaptureQueriesContext(connection) as captured:
        client.get(f"{LIST}?{query}")
    statements = [each["sql"] for each in captured if 'FROM "tables_table"' in each["sql"]]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # It would rightly just read so small a table.
            cursor.execute("SET LOCAL enable_seqscan = off")
        for statement in statements[-2:]:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {statement}")
            yield " ".join(str(row[-1]) for row in cursor.fetchall())


def test_an_index_is_behind_each_filter_and_the_search(reviewer):
    fill(1000, whole_share=0)
    for query, index in [
        ("game=antshouse", "table_by_(game|date)"),
        ("status=playing", "table_by_status"),
        ("ending=timeout", "table_by_ending"),
        ("since=2001-01-01&until=2001-01-31", "table_by_date"),
        ("rated=yes", "table_rated"),
        ("annulled=yes", "table_annulled"),
        ("attention=stuck", "table_by_status|table_waking"),
        ("moved=hour", "table_by_(last_move|date)"),
        ("q=ann", "seat_by_person|one_seat_a_player"),
    ]:
        counting, paging = plans(reviewer, query)
        assert re.search(index, counting), (query, counting)
        assert re.search(index, paging), (query, paging)
