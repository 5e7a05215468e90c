"""People at one table each read their own language, live."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.pyramids import PLACED, SMALL, filled
from icehouse.lib.i18n import words
from tests.support.pages import host_table, join, move_list, press, prompt, square, type_move


def polish(phrase):
    with translation.override("pl"):
        said = words(phrase)
    assert said != str(phrase)
    return said


def send(page, move):
    page.locator("#typed-move").fill(move)
    page.locator("#typed-move").press("Enter")


def story(page):
    """What a screen reader is told of the last turn."""
    return page.locator('[data-region="story"]')


@pytest.fixture
def pair(server, new_page):
    """Ann, who reads English and starts, and Bob, who reads French."""
    ann, bob = new_page(), new_page(locale="fr-FR")
    join(bob, host_table(ann, server.url), "Bob")
    expect(square(ann, "a1")).to_be_visible()
    return ann, bob


def test_prompts_refusals_and_offers_reach_each_player_in_their_language(pair):
    ann, bob = pair
    expect(prompt(bob)).to_have_text("On attend Ann")
    loads = []
    for page in pair:
        page.on("load", lambda page: loads.append(page.url))

    type_move(ann, "Lb2")
    expect(ann.get_by_role("alert")).to_contain_text("No large is free")
    type_move(ann, "Sb2")
    expect(prompt(ann)).to_have_text("Waiting for Bob")
    expect(prompt(bob)).to_contain_text("Posez votre petite")
    expect(square(bob, "b2")).to_have_accessible_name("b2: Rouge : petite pyramide")

    send(bob, "Sb2")
    expect(bob.get_by_role("alert")).to_contain_text("La pile en b2 est à l’adversaire")
    send(bob, "S/NE90")
    expect(story(ann)).to_contain_text("Bob pays a small to turn coaster NE by 90°")
    expect(story(bob)).to_contain_text("Bob paie une petite pour tourner le sous-bock NE de 90°")

    press(ann, "Offer a draw")
    expect(bob.get_by_text("Ann propose la nulle.").first).to_be_visible()
    press(bob, "Accepter")
    expect(ann.locator(".result")).to_contain_text("Draw by agreement")
    expect(bob.locator(".result")).to_contain_text("Nulle d’un commun accord")
    assert loads == []


def test_each_player_reads_the_log_of_a_round_in_their_language(server, new_page):
    ann, bob = new_page(), new_page(locale="fr-FR")
    join(bob, host_table(ann, server.url, "antshouse"), "Bob")
    for done, (page, move) in enumerate([(ann, "Ad1"), (bob, "Ad8")]):
        expect(move_list(page)).to_have_count(done)
        send(page, move)
    for page, order in ((ann, "d2,Gd7"), (bob, "d7")):
        expect(move_list(page)).to_have_count(2)
        send(page, order)
    expect(ann.locator(".moves")).to_contain_text("Ann's glass kills Bob's ant on d7")
    expect(bob.locator(".moves")).to_contain_text("La loupe de Ann tue la fourmi de Bob en d7")


def test_spectators_of_one_table_do_not_share_a_language(pair, new_page):
    ann, _bob = pair
    french, pole = new_page(locale="fr-FR"), new_page(locale="pl-PL")
    for page in (french, pole):
        page.goto(ann.url)
    type_move(ann, "Sb2")
    expect(story(french)).to_contain_text("Ann pose une petite en b2")
    expect(story(pole)).to_contain_text(polish(filled(PLACED[SMALL], who="Ann", square="b2")))


def test_switching_in_mid_game_retells_the_turn_and_the_socket_follows(pair):
    ann, bob = pair
    type_move(ann, "Sb2")
    expect(move_list(bob)).to_have_count(1)
    press(ann, "Français")
    expect(story(ann)).to_contain_text("Ann pose une petite en b2")
    send(bob, "Sc3")
    expect(story(ann)).to_contain_text("Bob pose une petite en c3")
    send(ann, "Sc3")
    expect(ann.get_by_role("alert")).to_contain_text("La pile en c3 est à l’adversaire")
