"""The words of a schedule in English, Hungarian, Polish and Romanian, written without accents."""

import unicodedata
from enum import Enum, auto

from ladder.tournaments.schedule.recurrence import LAST


class Kind(Enum):
    """What a piece of a typed schedule stands for."""

    FULL_DATE = auto()  # 2027-03-14
    SHORT_DATE = auto()  # 14/3, 14.03.2027: day and month in either order
    DOTTED = auto()  # 19.30 is a time, 14.03 beside a time is a date
    CLOCK = auto()
    NUMBER = auto()
    FOUR_DIGITS = auto()  # a year beside a month's name, otherwise a time
    ORDINAL = auto()
    WEEKDAY = auto()
    MONTH = auto()
    DAYS_AHEAD = auto()
    EVERY = auto()
    DAY = auto()
    WEEKLY = auto()
    MONTHLY = auto()
    THIS = auto()
    NEXT = auto()
    THROUGH = auto()
    AT = auto()
    O_CLOCK = auto()
    AM = auto()
    PM = auto()
    MORNING = auto()
    EVENING = auto()
    NIGHT = auto()
    FILLER = auto()


Meaning = tuple[Kind, tuple[int, ...]]

_WEEKDAYS = (
    "monday mondays mon  hetfo hetfon hetfonkent hetfotol  poniedzialek poniedzialki"
    " poniedzialku pon pn  luni lunea lun",
    "tuesday tuesdays tue tues  kedd kedden keddenkent keddtol keddig  wtorek wtorki wtorku wt"
    "  marti martea",
    "wednesday wednesdays wed weds  szerda szerdan szerdankent szerdatol szerdaig sze"
    "  sroda srode srody sr  miercuri miercurea mie",
    "thursday thursdays thu thur thurs  csutortok csutortokon csutortokonkent csutortoktol"
    " csutortokig csut cs  czwartek czwartki czwartku czw  joi joia",
    "friday fridays fri  pentek penteken pentekenkent pentektol pentekig pen  piatek piatki"
    " piatku pt  vineri vinerea vin",
    "saturday saturdays sat  szombat szombaton szombatonkent szombattol szombatig szo"
    "  sobota sobote soboty sob  sambata sam",
    "sunday sundays sun  vasarnap vasarnaponkent vasarnapig vas  niedziela niedziele niedzieli"
    " niedz ndz nd  duminica dum",
)
_MONTHS = (
    "january jan  januar  styczen stycznia  ianuarie ian",
    "february feb  februar  luty lutego  februarie",
    "march mar  marcius marc  marzec marca  martie",
    "april apr  aprilis  kwiecien kwietnia  aprilie",
    "may  majus  maj maja  mai",
    "june jun  junius  czerwiec czerwca  iunie",
    "july jul  julius  lipiec lipca  iulie",
    "august aug  augusztus  sierpien sierpnia",
    "september sep sept  szeptember szept  wrzesien wrzesnia  septembrie",
    "october oct  oktober okt  pazdziernik pazdziernika  octombrie",
    "november nov  listopad listopada  noiembrie",
    "december dec  grudzien grudnia  decembrie",
)
_WORDS: dict[Meaning, str] = {
    **{(Kind.WEEKDAY, (weekday,)): words for weekday, words in enumerate(_WEEKDAYS)},
    **{(Kind.MONTH, (month,)): words for month, words in enumerate(_MONTHS, start=1)},
    (Kind.WEEKDAY, (0, 1, 2, 3, 4)): "weekday weekdays workdays  hetkoznap hetkoznapokon",
    (Kind.WEEKDAY, (5, 6)): "weekend weekends  hetvege hetvegen hetvegente  weekendy",
    (Kind.ORDINAL, (1,)): "first  elso elsejen  pierwszy pierwsza pierwszego  prima primul",
    (Kind.ORDINAL, (2,)): "second  masodik  drugi druga  doua",
    (Kind.ORDINAL, (3,)): "third  harmadik  trzeci trzecia  treia",
    (Kind.ORDINAL, (4,)): "fourth  negyedik  czwarty czwarta  patra",
    (Kind.ORDINAL, (LAST,)): "last  utolso  ostatni ostatnia ostatniego  ultima ultimul",
    (Kind.DAYS_AHEAD, (0,)): "today  ma  dzis dzisiaj  azi astazi",
    (Kind.DAYS_AHEAD, (1,)): "tomorrow tmrw  holnap  jutro  maine",
    (Kind.DAYS_AHEAD, (2,)): "holnaputan  pojutrze  poimaine",
    (Kind.CLOCK, (12, 0)): "noon midday  delben  pranz",
    (Kind.CLOCK, (0, 0)): "midnight  ejfel ejfelkor  polnoc polnocy",
    (Kind.EVERY, ()): "every each  minden  co kazdy kazda kazdego  fiecare fiecarei",
    (Kind.DAY, ()): "day  nap napjan  dzien dnia  zi",
    (Kind.WEEKLY, ()): "weekly week  hetente heten  tydzien cotygodniowo  saptamanal saptamana",
    (Kind.MONTHLY, ()): "monthly month  havonta honap honapban ho  miesiac miesiaca miesiacu"
    " comiesiecznie  lunar luna lunii",
    (Kind.THIS, ()): "this once coming  most egyszer  ten te najblizszy najblizsza  asta aceasta",
    (Kind.NEXT, ()): "next  kovetkezo jovo  nastepny nastepna przyszly przyszla  viitoare",
    (Kind.THROUGH, ()): "- – — to through thru  do  pana",
    (Kind.AT, ()): "at @  o godz godzina godzinie  la ora orele",
    (Kind.O_CLOCK, ()): "h hrs oclock  kor orakor oratol",
    (Kind.AM, ()): "am",
    (Kind.PM, ()): "pm",
    (Kind.MORNING, ()): "morning mornings  reggel delelott  rano  dimineata",
    (Kind.EVENING, ()): "evening evenings afternoon afternoons  este delutan du"
    "  wieczor wieczorem  seara",
    (Kind.NIGHT, ()): "night nights  ejjel  nocy  noaptea",
    (Kind.FILLER, ()): "on the of and in from  a az es en an  w we i oraz od go  si pe de din",
}
_PHRASES = {
    "daily everyday  naponta mindennap  codziennie  zilnic": "every day",
    "nightly": "every night",
    "tonight": "today night",
    "diseara": "today evening",
    **{
        words: f"{weekday} monthly"
        for words, weekday in (
            ("hetfoje hetfojen", "mon"),
            ("keddje keddjen", "tue"),
            ("szerdaja szerdajan", "wed"),
            ("csutortokje csutortokjen csutortoken", "thu"),
            ("pentekje pentekjen penteke", "fri"),
            ("szombatja szombatjan", "sat"),
            ("vasarnapja vasarnapjan", "sun"),
        )
    },
}

_MEANING = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
MEANINGS: dict[str, tuple[Meaning, ...]] = {
    **{word: (meaning,) for word, meaning in _MEANING.items()},
    **{
        word: tuple(_MEANING[part] for part in phrase.split())
        for words, phrase in _PHRASES.items()
        for word in words.split()
    },
}


def plain(text: str) -> str:
    """Lower case without accents, letter for letter, so that positions in the text still hold."""
    bare = (unicodedata.normalize("NFD", letter)[0].lower() for letter in text)
    return "".join(bare).replace("ł", "l")
