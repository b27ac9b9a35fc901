"""Each kind of phrase in all four languages, tried with and without its accents."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from ladder.tournaments.schedule.parser import is_time_alone, parse_schedule, restore
from ladder.tournaments.schedule.problems import (
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.vocabulary import plain

BUDAPEST = ZoneInfo("Europe/Budapest")
NOW = datetime(2027, 3, 1, 19, tzinfo=BUDAPEST)  # a Monday

HOURS_IN_DOUBT = {
    "sat 07:30 or sat 19:30": "saturday at 7:30 | sat 7.30 | saturday at half past seven"
    " | szombaton 7:30-kor | szombat fél 8 | szombaton fél nyolckor | w sobotę o 7:30"
    " | sobota 7.30 | w sobotę o wpół do ósmej | sâmbătă la 7:30 | sâmbătă la 7 și jumătate",
    "2027-03-02 08:30 or 2027-03-02 20:30": "tomorrow 8:30 | holnap 8:30-kor | jutro o 8.30"
    " | mâine la ora 8:30",
    "sat 10:30 or sat 22:30": "saturday at 10:30 | szombat 10:30-kor | w sobotę o 10:30"
    " | sâmbătă la 10:30",
    "sat 07:30": "saturday 07:30 | saturday at 7:30am | sat 7h30 | szombat reggel 7:30"
    " | w sobotę o 7:30 rano | sâmbătă dimineața la 7:30",
    "sat 10:30": "saturday 10:30 | szombat délelőtt 10:30-kor | szombat de. 10:30-kor",
    "2027-03-02 22:00": "ten pm tomorrow | tomorrow at ten pm | w ten wtorek o 22",
    "2027-03-01 21:30": "today at 9:30 | this evening at 9:30 | 2027-03-01 9:30 | ma 9:30-kor"
    " | ma fél 10-kor | dziś o 9:30 | dzisiaj 9.30 | azi la 9:30 | diseară la 9:30",
}
MINUTES_APART = {
    "2027-03-02 19:30": "holnap 19 óra 30 | holnap 19 óra 30 perckor | holnap este 7 óra 30-kor"
    " | tomorrow 19h 30 | tomorrow at 19 30 | tomorrow 7 30 pm | jutro godz. 19 min. 30"
    " | mâine la ora 19 și 30 | mâine la 19 și 30 de minute",
    "fri 07:10 or fri 19:10": "péntek 7 óra 10 perckor | vineri la 7 și 10 minute",
    "2027-04-30 19:00": "19h 30 april | la ora 19, 30 aprilie",
}
PARTS_OF_THE_DAY = {
    "sun 16:00": "sunday at 4 in the afternoon | sunday afternoon at four | vasárnap délután 4-kor"
    " | vasárnap du. 4 | vasárnap délután négykor | w niedzielę o 4 po południu"
    " | w niedzielę po południu o czwartej | duminică la 4 după-amiaza"
    " | duminică după amiază la ora 4 | duminica la patru după-masă",
    "sun 12:00": "sunday at noon | sunday 12 noon | vasárnap délben | w niedzielę w południe"
    " | w niedzielę o 12 w południe | duminică la prânz | duminică la amiază",
    "fri 00:00 or sat 00:00": "friday evening at 12 | péntek este 12-kor | w piątek o północy"
    " | vineri la miezul nopții",
    "2027-03-02 19:00": "tomorrow at seven in the evening | holnap este hétkor | holnap 19 óra"
    " | holnap 19:00-tól | jutro o 19-tej | jutro o 19tej | jutro o 7-mej wieczorem"
    " | jutro o siódmej wieczorem | mâine seară la șapte | mâine pe la 19",
}
DATES = {
    "2027-03-04 20:00": "thursday 4th 8pm | Thursday the 4th at 20:00 | thu 4, 20:00"
    " | this week thursday 20:00 | this coming thursday 8pm | csütörtök 4-én 20:00"
    " | 4-én, csütörtökön este 8 | ezen a héten csütörtökön 20:00 | w czwartek 4-go o 20"
    " | czwartek 4. 20:00 | w tym tygodniu w czwartek o 20 | joi pe 4 la 20 | joi, 4, la 20"
    " | joia asta la 20",
    "2027-04-02 20:00": "friday the 2nd at 8pm | friday the second 8pm | pénteken, 2-án 20:00"
    " | w piątek 2-go o 20 | vineri pe 2 la ora 20",
    "2027-03-12 20:00": "friday the 12th 20:00 | péntek 12-e 20:00 | piątek 12-ego 20.00"
    " | vineri 12 20:00",
    "fourth thu 20:00": "4th thursday 8pm | minden hónap 4. csütörtökén 20:00"
    " | 4-ty czwartek miesiąca 20:00 | a 4-a joi din lună la 20",
    "2027-05-09 18:00": "second sunday of may 18:00 | 2nd Sunday in May 2027 at 6pm"
    " | május második vasárnapján 18:00 | május 2. vasárnapja 18:00 | druga niedziela maja 18:00"
    " | w drugą niedzielę maja o 18 | 2 niedziela maja 18:00 | a doua duminică din mai la 18"
    " | în a 2-a duminică din mai 18:00",
    "2027-05-02 18:00": "sunday the second of may 18:00 | May 2nd, Sunday, 6pm"
    " | május 2. vasárnap 18:00 | 18 óra, május 2. | niedziela 2 maja 18:00"
    " | duminică, 2 mai, ora 18",
    "2027-05-28 18:00": "last friday of may 18:00 | május utolsó péntekjén 18:00"
    " | ostatni piątek maja 18:00 | ultima vineri din mai 18:00",
    "2027-04-30 18:00": "last day of april 18:00 | április utolsó napján 18:00"
    " | ostatniego dnia kwietnia 18:00 | ultima zi din aprilie 18:00",
    "2027-04-01 19:00": "first of april 7pm | április 1-jén 19:00 | április elsején 19:00"
    " | ápr. 1-je 19:00 | 2027.04.01-jén 19:00 | pierwszego kwietnia o 19 | 1-go kwietnia o 19"
    " | pe 1 aprilie la 19 | întâi aprilie 19:00",
    "2027-04-17 19:00": "17.04. 19:00 | 17.04 19.00 | 19.00 17.04. | 17.04. 19 | 04.17. 19:00"
    " | 2027. április 17-én 19 órakor | 17 kwietnia 2027 r. o 19:00 | 17.04.2027r. godz. 19"
    " | 17 kwietnia 2027 roku o 19 | pe 17.04 la 19 | pe data de 17 aprilie 2027, ora 19",
    "NO_TIME": "17.04. | 17.04 | 04.17. | 25.05 | saturday 17.04 | sobota 17.04. | vineri pe 12"
    " | pénteken 12-én | friday the 12th | in 3 days",
    "2027-03-02 20:00": "tomorrow, the 2nd, 8pm | holnap, 2-án 20:00 | kedd 2. 20.00",
    "first sun 17:00": "sunday first 17:00 | niedziela pierwsza 17:00",
    "fri 19:10": "friday 19.10 | every friday 19.10. | péntek 19.10-kor",
}
NEXT_WEEK = {
    "2027-03-11 20:00": "next week thursday 20:00 | thursday next week at 8pm"
    " | jövő csütörtökön 20:00 | jövő héten csütörtökön 20:00 | jövő hét csütörtök este 8"
    " | jövőhéten csütörtök 20:00 | w przyszły czwartek o 20 | w przyszłym tygodniu w czwartek o 20"
    " | joia viitoare la 20 | săptămâna viitoare joi la 20 | joi, săptămâna viitoare, 20:00",
    "2027-03-04 20:00 or 2027-03-11 20:00": "next thursday 20:00 | következő csütörtökön 20:00"
    " | w następny czwartek o 20 | joia următoare la 20",
    "2027-03-08 20:00": "next monday 20:00 | jövő hétfőn 20:00 | lunea viitoare la 20"
    " | in a week at 20:00 | egy hét múlva 20:00 | za tydzień o 20 | peste o săptămână la 20",
    "NO_DAY": "next week 20:00 | jövő héten 20:00 | w przyszłym tygodniu o 20",
}
NEXT_MONTH = {
    "2027-04-15 20:00": "the 15th of next month 20:00 | next month on the 15th at 8pm"
    " | jövő hónap 15-én 20:00 | 15 przyszłego miesiąca o 20 | w przyszłym miesiącu 15-go o 20"
    " | luna viitoare pe 15 la 20",
    "2027-04-02 20:00": "first friday of next month 20:00 | jövő hónap első péntekjén 20:00"
    " | pierwszy piątek przyszłego miesiąca o 20 | prima vineri din luna viitoare la 20",
    "2027-03-26 20:00": "last friday of this month 20:00 | ebben a hónapban 26-án 20:00"
    " | 26 tego miesiąca o 20 | luna asta pe 26 la 20",
    "NO_DAY": "next month 20:00 | jövő hónapban | w przyszłym miesiącu o 20 | luna viitoare la 20",
    "NO_SUCH_DATE": "31st of next month 20:00",
}
DELAYS = {
    "2027-03-01 20:30": "in 1h30 | in 1h 30m | in 1h30min | in 1:30 | in 90 minutes | in 1.5 hours"
    " | in an hour and a half | in 1 hour and 30 minutes | in 1 h 30 minutes | másfél óra múlva"
    " | 1 óra 30 perc múlva | 90 perc múlva | za półtorej godziny | za 1,5 godziny | za 1h30"
    " | za godzinę i 30 minut | peste o oră și jumătate | în 90 de minute | peste 1h30",
    "2027-03-01 19:15": "in 15 minutes | in 15min | in 15m | today in fifteen minutes"
    " | in a quarter of an hour | 15 minutes from now"
    " | 15 perc múlva | negyed óra múlva | negyedóra múlva"
    " | za 15 minut | za kwadrans | za 15 min. | peste 15 minute | într-un sfert de oră",
    "2027-03-01 19:30": "in half an hour | fél óra múlva | félóra múlva | za pół godziny"
    " | peste jumătate de oră | într-o jumătate de oră",
    "2027-03-01 20:00": "in an hour | in 1h | egy óra múlva | za godzinę | peste o oră"
    " | într-o oră",
    "2027-03-02 01:00": "in 6 hours | 6 óra múlva | za 6 godzin | în 6 ore",
    "2027-03-04 20:00": "in 3 days at 8pm | három nap múlva 20:00 | za 3 dni o 20"
    " | peste trei zile la 20",
}
REPEATS = {
    "sat 18:00": "once a week on saturday 18:00 | every week on saturday at 6pm | szombatonta 18:00"
    " | hetente egyszer szombaton 18:00 | minden héten szombaton 18:00"
    " | raz w tygodniu w sobotę o 18 | co tydzień w sobotę o 18"
    " | o dată pe săptămână sâmbăta la 18 | în fiecare săptămână sâmbătă la 18",
    "fri 19:00": "péntekente 19:00 | péntek esténként 7-kor | w piątki o 19",
    "monthly 2 20:00": "every 2nd of the month 20:00 | once a month on the 2nd 8pm"
    " | minden hónap 2-án 20:00 | 2-án havonta 20:00 | 2-go każdego miesiąca o 20"
    " | raz w miesiącu 2-go o 20 | pe 2 ale lunii la 20 | pe 2 ale fiecărei luni la 20",
    "second mon 20:00": "a doua luni din lună la 20",
}
FORTNIGHTS = {
    "fortnightly 2027-03-05 20:00": "every other friday 20:00 | fortnightly on Friday at 8pm"
    " | every two weeks on fridays 20:00 | alternate Fridays 8pm | biweekly fri 20:00"
    " | friday 20:00 every 2 weeks | kéthetente pénteken 20:00 | két hetente péntek este 8"
    " | 2 hetente péntek 20:00 | minden második pénteken 20:00"
    " | minden második héten pénteken 20-kor | co dwa tygodnie w piątek o 20"
    " | co 2 tygodnie w piątki 20:00 | co drugi piątek o 20 | raz na dwa tygodnie w piątek o 20"
    " | la două săptămâni vineri la 20 | o dată la 2 săptămâni, vinerea, ora 20"
    " | vineri la 20, din două în două săptămâni",
    "fortnightly 2027-03-12 20:00": "every other friday from 12 march 20:00"
    " | every other friday starting next week at 8pm | every 2 weeks from friday the 12th 8pm"
    " | kéthetente pénteken március 12-től 20:00 | kéthetente jövő péntektől 20:00"
    " | minden második pénteken március 12-étől kezdve 20:00 | co drugi piątek od 12 marca o 20"
    " | co dwa tygodnie w piątki od 12 marca o 20:00 | co dwa tygodnie od przyszłego piątku o 20"
    " | la două săptămâni vineri începând cu 12 martie la 20",
    "fortnightly 2027-03-08 18:00": "every other monday 18:00 | co drugi poniedziałek o 18",
    "fortnightly 2027-03-06 18:00": "co drugą sobotę o 18",
    "fortnightly 2027-03-05 20:00 or second fri 20:00": "every second friday 20:00"
    " | every 2nd friday 8pm | w każdy drugi piątek o 20 | în fiecare a doua vineri la 20",
    "second fri 20:00": "every second friday of the month 20:00 | co drugi piątek miesiąca o 20"
    " | minden hónap második péntekjén 20:00",
    "fortnightly 2027-03-05 00:00 or fortnightly 2027-03-06 00:00": "every other friday midnight",
    "NO_DAY": "fortnightly 20:00 | kéthetente | co dwa tygodnie o 20 | la două săptămâni"
    " | every second sunday of may 18:00",
    "NOT_UNDERSTOOD": "every other day 20:00 | every other monday and friday 20:00"
    " | every other weekend 20:00 | every other friday from 13 march 20:00"
    " | friday starting 12 march 20:00 | kéthetente havonta péntek 20:00",
}
REFUSED = {
    "NOT_UNDERSTOOD": "every second month 20:00 | every 2nd month 20:00 | every 2 months 20:00"
    " | every other month 20:00 | friday every third month 20:00 | minden második hónapban 20:00"
    " | kéthavonta 20:00 | 2 havonta 20:00 | minden 2. hónap péntekjén 20:00"
    " | co drugi miesiąc 20:00 | co 2 miesiące 20:00 | co trzeci miesiąc 20:00"
    " | la două luni 20:00 | o dată la 2 luni | în fiecare a doua lună 20:00"
    " | every second day 20:00 | minden 2. nap | co drugi dzień 20:00 | la două zile 20:00"
    " | every 3 weeks friday 20:00 | 3 hetente péntek | co 3 tygodnie piątek 20:00"
    " | fridays from 12 march 20:00 | in a month on the 15th 20:00 | friday ten 8pm"
    " | thursday the 4th of each month 20:00 | friday 5-8pm | friday 8 20:00"
    " | do piątku 20:00 | până vineri 20:00 | friday in 2 hours | tomorrow in 15 minutes"
    " | vineri la 18 și 20 | fridays next week 20:00 | every 15th of next month 20:00"
    " | a week on thursday 20:00 | thursday week 20:00 | friday 20:00 minutes"
    " | minden harmadik pénteken 20:00 | co trzeci piątek o 20 | co czwartą sobotę 20:00"
    " | in 15 minutes 20:00 | every tomorrow | next weekend 20:00 | this friday next week 20:00",
    "NO_SUCH_TIME": "friday morning 8pm | péntek reggel 20:00 | piątek rano o 8 wieczorem",
    "PAST": "today 09:30 | this week monday 18:00 | in 0 minutes",
}
KINDS = (
    *(HOURS_IN_DOUBT, MINUTES_APART, PARTS_OF_THE_DAY, DATES, NEXT_WEEK, NEXT_MONTH, DELAYS),
    *(REPEATS, FORTNIGHTS, REFUSED),
)


def outcome(text, now=NOW, **options):
    try:
        return str(parse_schedule(text, BUDAPEST, now, **options))
    except AmbiguousScheduleError as doubt:
        return " or ".join(map(str, doubt.readings))
    except UnreadableScheduleError as refusal:
        return refusal.problem.name


@pytest.mark.parametrize(
    ("meaning", "phrases"),
    [pytest.param(*row, id=row[0]) for kind in KINDS for row in kind.items()],
)
def test_a_phrase_is_read_rightly_asked_about_or_refused(meaning, phrases):
    texts = [form for text in phrases.split(" | ") for form in (text, plain(text), text.upper())]
    assert {text: outcome(text) for text in texts if outcome(text) != meaning} == {}


def test_a_strange_word_anywhere_is_named_and_never_dropped():
    for phrases in (phrases for kind in KINDS[:-1] for phrases in kind.values()):
        for words in map(str.split, phrases.split(" | ")):
            for at in range(len(words) + 1):
                with pytest.raises(UnreadableScheduleError, match="xyzzy") as refusal:
                    parse_schedule(" ".join([*words[:at], "xyzzy", *words[at:]]), BUDAPEST, NOW)
                assert refusal.value.problem is Problem.NOT_UNDERSTOOD


def test_only_its_accent_tells_the_hungarian_ora_from_the_romanian():
    assert outcome("péntek 19 óra 15") == "fri 19:15"
    assert outcome("pentek 19 ora 15") == outcome("joi 4 ora 20") == "NOT_UNDERSTOOD"


@pytest.mark.parametrize(
    "text", ["in 1.30h", "in 1.30", "in 20", "za 1,30 godziny", "1,30 óra múlva", "în 1.30 ore"]
)
def test_a_delay_whose_length_has_uncertain_commit_is_refused(text):
    assert outcome(text) == "NOT_UNDERSTOOD"


def test_the_month_after_december_is_in_the_next_year():
    assert outcome("next month 5th 8pm", datetime(2027, 12, 1, tzinfo=UTC)) == "2028-01-05 20:00"


def test_a_delay_is_real_time_across_a_clock_change():
    assert outcome("in 2 hours", datetime(2027, 3, 28, 0, 30, tzinfo=UTC)) == "2027-03-28 04:30"
    assert outcome("in 3 hours", datetime(2027, 10, 30, 23, 30, tzinfo=UTC)) == "2027-10-31 03:30"
    assert outcome("in 2 hours", datetime(2027, 10, 30, 23, 30, tzinfo=UTC)) == "NO_SUCH_TIME"


def test_an_edit_keeps_the_weeks_of_a_fortnight_unless_it_names_a_date():
    edited = restore("fortnightly 2027-02-26 20:00")
    assert outcome("every other friday 21:00", edited=edited) == "fortnightly 2027-02-26 21:00"
    assert outcome("kéthetente kedd 21:00", edited=edited) == "fortnightly 2027-03-09 21:00"
    assert outcome("fortnightly 5 march 21:00", edited=edited) == "fortnightly 2027-03-05 21:00"


def test_a_time_alone_is_told_from_one_that_names_its_day():
    times = ["9:30", "19.10", "at 8", "este 8-kor", "o 19-tej", "la prânz", "2000", "19 óra 30"]
    others = ["17.04.", "3.4. 18", "17.04 19:00", "fri 8pm", "in 1h30", "25:00", "soon", "evening"]
    assert [text for text in times + others if is_time_alone(text, BUDAPEST, NOW)] == times
