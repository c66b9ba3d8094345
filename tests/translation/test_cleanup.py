import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emodrift.translation.cleanup import cleaned

GIVEN, WANTED = "I love it. Thank you!", "Ich liebe es. Danke!"


@pytest.mark.parametrize(
    "wrapping",
    [
        "  {}\n",
        "Here is the translation:\n\n{}",
        "Sure! Here's the translation from English to German:\n{}",
        'The German translation of "I love it. Thank you!" is: {}',
        "Hier ist die Übersetzung:\n\n{}",
        "Oczywiście, oto tłumaczenie tekstu:\n\n{}",
        "Voici la traduction :\n\n{}",
        "ትርጉሙ ይኸውና፦\n{}",
        "翻译如下：{}",
        "**Translation:** {}",
        "## German translation:\n\n{}",
        "Text: {}",
        "Deutsch: {}",
        "Here is the translation:\n\nText: {}",
        "<think>\nHm.\n\nEasy.\n</think>\n\n{}",
        "The template opened this block.</think>{}",
        "{}\n\nNote: I kept the tone.\n\n- `Danke` is informal.",
        "{}\n(Hinweis: umgangssprachlich)",
        "{} (Note: informal)",
        "{}\n\n---\n\n**Explanation:**\nIt is informal.",
        "{}\n\nThis translation keeps the warmth of the original.",
        "{}\n\nLet me know if you need more!",
    ],
)
def test_what_surrounds_a_translation_goes(wrapping):
    assert cleaned(wrapping.format(WANTED), GIVEN, "en", "de", "careful") == WANTED


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("Hier ist die Übersetzung: Ich hasse dich", "Here is the translation: I hate you"),
        ("Hier ist die Übersetzung:\n\nSie ist mies", "Here is the translation:\n\nIt is bad"),
        ("Hier ist die Übersetzung, du Narr", "Here is the translation:\nyou fool"),
        ("Hier ist mein Plan\nweinen", "Here is my plan:\n\ncry"),
        ("Nantsi inguqulelo: molo", "Here is the translation: hello"),
        ("Er sagte geh weg", "He said:\n\nGo away"),
        ("Text: ruf mich an", "Text: call me"),
        ("Englisch: mein schlimmstes Fach", "English: my worst subject"),
        ("Englisch, mein schlimmstes Fach", "English: my worst subject"),
        ("Toll.\n\nHinweis: Bargeld mitbringen", "Great.\n\nNote: bring cash"),
        ("Toll. Hinweis: Bargeld mitbringen", "Great.\n\nNote: bring cash"),
        ("Toll. Denk dran, Bargeld mitzubringen", "Great.\n\nNote: bring cash"),
        ("Toll (Achtung: teuer)", "Great (Note: expensive)"),
        ("Schön. Sag Bescheid, wenn du kommst", "Nice.\n\nLet me know if you come"),
        ("Mieses Buch, die Übersetzung auch", "Bad book,\nthe translation too"),
        ("Eins. Zwei. Drei.", "One.\n\nTwo.\n\nThree."),
        ("Tippe </think> ein", "Type </think> in"),
        ("Hallo Welt", "Hello world (Translation: Hallo Welt)"),
        # Left for the audit to flag.
        ("Hallo", '"a"' * 200),
        ("Hallo", "Here is the translation:"),
        ("Hallo", "I cannot translate this.\n\nIt is rude."),
    ],
)
def test_content_stays(source, answer):
    assert cleaned(answer, source, "de", "en", "careful") == answer


def test_every_paragraph_stays_where_the_paper_loses_them():
    raw = "Here is the translation:\n\nEins.\n\nHinweis: zwei.\n\nNote: I kept the tone."
    source = "One.\n\nNote: two."
    assert cleaned(raw, source, "en", "de", "careful") == "Eins.\n\nHinweis: zwei."
    assert cleaned(raw, source, "en", "de", "paper") == "Here is the translation:"
    assert cleaned(f" {raw}", source, "en", "de", "none") == f" {raw}"


def test_unfinished_thinking_is_no_translation():
    assert cleaned("<think>The user wants", GIVEN, "en", "de", "careful") == ""


PARTS = ["Here is the translation", "Text", "Note", "English", "Sure!", "Let me know if", "sad"]
PARTS += [
    ":",
    ": ",
    " ",
    "\n",
    "\n\n",
    ".",
    "(",
    ")",
    "**",
    '"',
    "---",
    "<think>",
    "</think>",
    "：",
]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join))
def test_a_faithful_copy_is_never_changed(text):
    assert cleaned(text, text, "de", "en", "careful") == text.strip()


def test_real_back_translations_lose_only_echoes(data):
    originals = json.loads((data / "mt_emo/test_dataset.json").read_bytes())
    removed = []
    for model in ("euro", "gemma"):
        rows = pl.read_csv(data / f"mt_emo/sbert_divergence/sbert_{model}_pl.csv")
        for index, *answers in rows.select("index", "hyp1", "hyp2").iter_rows():
            for answer in filter(None, answers):
                text = cleaned(answer, originals[index]["text"], "de", "en", "careful")
                if text != answer.strip():
                    removed.append(answer.replace(text, "").strip())
    assert (len(removed), set(removed)) == (9, {"Text:", "Translation:"})
