"""The words of a schedule in English, Hungarian, Polish and Romanian, written without accents.

Two spaces part the languages. "_" joins the words of a phrase, which wins over its single words.
"""

import unicodedata
from enum import Enum, auto

from ladder.tournaments.schedule.recurrence import LAST


class Kind(Enum):
    """What a piece of a typed schedule stands for."""

    FULL_DATE = auto()  # 2027-03-14
    SHORT_DATE = auto()  # 14/3, 14.03.2027: day and month in either order
    DOTTED = auto()  # 19.30 is a time, 17.04. is a date
    CLOCK = auto()
    NUMBER = auto()
    FOUR_DIGITS = auto()  # a year beside a month's name, otherwise a time
    ORDINAL = auto()  # "4th" counts Thursdays before the weekday, and days after it
    DAY_OF_MONTH = auto()  # "4-én", "4-go" and "pe 4" count nothing else
    WEEKDAY = auto()
    MONTH = auto()
    MINUTES_AHEAD = auto()
    DAYS_AHEAD = auto()
    WEEKS_AHEAD = auto()  # in calendar weeks, which begin on Monday
    MONTHS_AHEAD = auto()
    EVERY = auto()
    DAY = auto()
    WEEKLY = auto()
    FORTNIGHTLY = auto()
    STARTING = auto()
    MONTHLY = auto()
    THIS = auto()
    NEXT = auto()  # the coming one to some, next week's to others
    THROUGH = auto()
    AT = auto()
    O_CLOCK = auto()
    MINUTES = auto()
    HALF_TO = auto()
    HALF_PAST = auto()
    AM = auto()
    PM = auto()
    MORNING = auto()
    AFTERNOON = auto()
    EVENING = auto()
    NIGHT = auto()
    FILLER = auto()
    NOT_ON_OFFER = auto()  # refused whole, so that its words are not read one by one


Meaning = tuple[Kind, tuple[int, ...]]

_WEEKDAYS = (
    "monday mon  hetfo hetfon hetfotol hetfoig  poniedzialek poniedzialku pon pn  luni lunea lun",
    "tuesday tue tues  kedd kedden keddtol keddig  wtorek wtorku wt  marti martea",
    "wednesday wed weds  szerda szerdan szerdatol szerdaig sze  sroda srode srody sr"
    "  miercuri miercurea mie",
    "thursday thu thur thurs  csutortok csutortokon csutortoktol csutortokig csut cs"
    "  czwartek czwartku czw  joi joia",
    "friday fri  pentek penteken pentektol pentekig pen  piatek piatku pt  vineri vinerea vin",
    "saturday sat  szombat szombaton szombattol szombatig szo  sobota sobote soboty sob"
    "  sambata sam",
    "sunday sun  vasarnap vasarnaptol vasarnapig vas  niedziela niedziele niedzieli niedz ndz nd"
    "  duminica dum",
)
_EACH_WEEKDAY = (
    "mondays  hetfonkent hetfonte  poniedzialki",
    "tuesdays  keddenkent keddente  wtorki",
    "wednesdays  szerdankent szerdanta",
    "thursdays  csutortokonkent csutortokonte  czwartki",
    "fridays  pentekenkent pentekente  piatki",
    "saturdays  szombatonkent szombatonta",
    "sundays  vasarnaponkent vasarnaponta  duminicile",
)
_MONTHS = (
    "january jan  januar  styczen stycznia styczniu sty  ianuarie ian",
    "february feb  februar febr  luty lutego lutym lut  februarie",
    "march mar  marcius marc  marzec marca marcu  martie",
    "april apr  aprilis  kwiecien kwietnia kwietniu kwi  aprilie",
    "may  majus  maj maja maju  mai",
    "june jun  junius  czerwiec czerwca czerwcu cze  iunie iun",
    "july jul  julius  lipiec lipca lipcu lip  iulie iul",
    "august aug  augusztus  sierpien sierpnia sierpniu sie",
    "september sep sept  szeptember szept  wrzesien wrzesnia wrzesniu wrz  septembrie",
    "october oct  oktober okt  pazdziernik pazdziernika pazdzierniku paz  octombrie",
    "november nov  listopad listopada listopadzie lis  noiembrie",
    "december dec  grudzien grudnia grudniu gru  decembrie",
)
_HOURS = (
    "one  egykor  o_pierwszej  unu",
    "two  kettokor  o_drugiej  doua",
    "three  haromkor  o_trzeciej  trei",
    "four  negykor  o_czwartej  patru",
    "five  otkor  piatej  cinci",
    "six  hatkor  szostej  sase",
    "seven  hetkor  siodmej  sapte",
    "eight  nyolckor  osmej  opt",
    "nine  kilenckor  dziewiatej  noua",
    "at_ten  tizkor  dziesiatej  zece",
    "eleven  tizenegykor  jedenastej  unsprezece",
    "twelve  tizenkettokor  dwunastej  douasprezece",
)
_WORDS: dict[Meaning, str] = {
    **{(Kind.WEEKDAY, (n,)): f"{words} {_EACH_WEEKDAY[n]}" for n, words in enumerate(_WEEKDAYS)},
    **{(Kind.MONTH, (month,)): words for month, words in enumerate(_MONTHS, start=1)},
    **{(Kind.NUMBER, (hour,)): words for hour, words in enumerate(_HOURS, start=1)},
    (Kind.WEEKDAY, (0, 1, 2, 3, 4)): "weekday weekdays workdays"
    "  hetkoznap hetkoznapokon hetkoznaponkent hetkoznaponta  dni_robocze dni_powszednie"
    "  zilele_lucratoare zi_lucratoare",
    (Kind.WEEKDAY, (5, 6)): "weekend weekends  hetvege hetvegen hetvegente hetvegenkent  weekendy",
    (Kind.ORDINAL, (1,)): "first  elso  pierwszy pierwsza pierwszej  prima primul",
    (Kind.ORDINAL, (2,)): "second  masodik  drugi druga  a_doua al_doilea",
    (Kind.ORDINAL, (3,)): "third  harmadik  trzeci trzecia  treia al_treilea",
    (Kind.ORDINAL, (4,)): "fourth  negyedik  czwarty czwarta  patra al_patrulea",
    (Kind.ORDINAL, (LAST,)): "last  utolso  ostatni ostatnia ostatniego  ultima ultimul",
    (Kind.DAY_OF_MONTH, (1,)): "elseje elsejen  pierwszego  intai",
    (Kind.DAYS_AHEAD, (0,)): "today  ma  dzis dzisiaj  azi astazi",
    (Kind.DAYS_AHEAD, (1,)): "tomorrow tmrw  holnap holnaptol  jutro jutra  maine",
    (Kind.DAYS_AHEAD, (2,)): "day_after_tomorrow  holnaputan  pojutrze  poimaine",
    (Kind.WEEKS_AHEAD, (0,)): "this_week  ezen_a_heten a_heten e_heten  tym_tygodniu"
    "  saptamana_asta saptamana_aceasta aceasta_saptamana",
    (Kind.WEEKS_AHEAD, (1,)): "next_week"
    "  jovo jovo_het jovo_heten jovo_heti jovo_hettol jovohet jovoheten kovetkezo_heten"
    "  przyszly przyszla przyszlego przyszlej przyszlym_tygodniu przyszlego_tygodnia"
    " nastepnym_tygodniu  viitoare viitor saptamana_viitoare saptamana_urmatoare",
    (Kind.MONTHS_AHEAD, (0,)): "this_month  ebben_a_honapban e_honap e_honapban e_ho"
    "  tego_miesiaca tym_miesiacu  luna_asta luna_aceasta aceasta_luna acestei_luni",
    (Kind.MONTHS_AHEAD, (1,)): "next_month"
    "  jovo_honap jovo_honapban jovo_ho kovetkezo_honap kovetkezo_honapban"
    "  przyszlego_miesiaca przyszlym_miesiacu nastepnego_miesiaca nastepnym_miesiacu"
    "  luna_viitoare lunii_viitoare luna_urmatoare lunii_urmatoare",
    (Kind.CLOCK, (12, 0)): "noon midday 12_noon  delben deli_12  poludnie 12_w_poludnie"
    "  pranz amiaza 12_la_pranz",
    (Kind.CLOCK, (0, 0)): "midnight 12_midnight  ejfel ejfelkor  polnoc polnocy  miezul_noptii",
    (Kind.EVERY, ()): "every each  minden  co kazdy kazda kazdego  fiecare fiecarei",
    (Kind.DAY, ()): "day  nap napjan  dzien dnia  zi",
    (Kind.WEEKLY, ()): "weekly week once_a_week once_per_week once_every_week"
    "  hetente heten heti hetente_egyszer heti_egyszer egyszer_egy_heten"
    "  tydzien cotygodniowo raz_w_tygodniu raz_na_tydzien"
    "  saptamanal saptamana o_data_pe_saptamana odata_pe_saptamana",
    (Kind.FORTNIGHTLY, ()): "fortnightly biweekly bi_weekly every_fortnight once_a_fortnight"
    " every_other alternate alternating every_other_week every_second_week every_2nd_week"
    " every_two_weeks every_2_weeks once_every_two_weeks once_every_2_weeks once_in_two_weeks"
    " once_in_2_weeks"
    "  kethetente kethetenkent ket_hetente ket_hetenkent 2_hetente 2_hetenkent kethetente_egyszer"
    " minden_masodik_heten"
    "  co_dwa_tygodnie co_2_tygodnie co_drugi_tydzien raz_na_dwa_tygodnie raz_na_2_tygodnie"
    "  la_doua_saptamani la_2_saptamani o_data_la_doua_saptamani o_data_la_2_saptamani"
    " odata_la_doua_saptamani odata_la_2_saptamani la_fiecare_doua_saptamani"
    " la_fiecare_2_saptamani din_doua_in_doua_saptamani din_2_in_2_saptamani",
    (
        Kind.STARTING,
        (),
    ): "starting beginning starts begins  kezdve  zaczynajac poczawszy  incepand incepand_cu",
    (Kind.MONTHLY, ()): "monthly month once_a_month once_per_month"
    "  havonta honap honapban ho havonta_egyszer"
    "  miesiac miesiaca miesiacu comiesiecznie raz_w_miesiacu raz_na_miesiac"
    "  lunar luna lunii fiecarei_luni o_data_pe_luna odata_pe_luna",
    (Kind.THIS, ()): "this once coming  most egyszer ezen  ten te ta najblizszy najblizsza"
    "  asta aceasta",
    (Kind.NEXT, ()): "next  kovetkezo  nastepny nastepna  urmatoare urmatoarea",
    (Kind.THROUGH, ()): "- – — to through thru  do  pana",
    (Kind.AT, ()): "at @ starting_at  o godz godzina godzinie  la ora orele",
    (Kind.O_CLOCK, ()): "h hrs oclock  kor orakor oratol  ej tej mej giej ciej szej",
    (Kind.MINUTES, ()): "min minutes  perc perckor  minut  minute",
    (Kind.HALF_TO, ()): "fel  wpol_do",
    (Kind.HALF_PAST, ()): "half_past  si_jumatate si_jumate",
    (Kind.AM, ()): "am",
    (Kind.PM, ()): "pm",
    (Kind.MORNING, ()): "morning mornings  reggel delelott  rano przed_poludniem  dimineata",
    (Kind.AFTERNOON, ()): "afternoon afternoons  delutan du  po_poludniu popoludniu"
    "  dupa_amiaza dupa_amiezii dupamiaza dupa_masa dupa_pranz",
    (Kind.EVENING, ()): "evening evenings  este  wieczor wieczorem  seara",
    (Kind.NIGHT, ()): "night nights  ejjel ejszaka  nocy  noaptea",
    (Kind.FILLER, ()): "on the of and in from  a az es en an tol  w we i oraz od go r roku"
    "  si pe de din ale",
    # "Luni" is both Monday and months, and "in a month" does not repeat.
    (Kind.NOT_ON_OFFER, ()): "doua_luni trei_luni 2_luni 3_luni  in_a_month in_one_month",
}
_SHORT_FOR = {
    "daily everyday once_a_day  naponta mindennap  codziennie  zilnic": "every day",
    "nightly": "every night",
    "estenkent": "every evening",
    "delutanonkent": "every afternoon",
    "reggelente": "every morning",
    "tonight  la_noapte": "today night",
    "this_evening  diseara deseara asta_seara seara_asta": "today evening",
    "this_afternoon": "today afternoon",
    "hetfoje hetfojen": "mon monthly",
    "keddje keddjen": "tue monthly",
    "szerdaja szerdajan": "wed monthly",
    "csutortokje csutortokjen csutortoke csutortoken": "thu monthly",
    "pentekje pentekjen penteke": "fri monthly",
    "szombatja szombatjan": "sat monthly",
    "vasarnapja vasarnapjan": "sun monthly",
}

_MEANING = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
MEANINGS: dict[str, tuple[Meaning, ...]] = {
    **{word: (meaning,) for word, meaning in _MEANING.items()},
    **{
        word: tuple(_MEANING[part] for part in phrase.split())
        for words, phrase in _SHORT_FOR.items()
        for word in words.split()
    },
}
REPEATED_WEEKDAYS = frozenset(" ".join(_EACH_WEEKDAY).split())
"""These cannot name a single date."""
ALTERNATING = frozenset({"minden", "co"})
"""After these "second Friday" is every other one. After "every" it may be the month's."""
BARE_WEEKS = frozenset({"week", "heten", "tydzien", "saptamana"})
"""These repeat only after "every": "a week on Thursday" is one date."""
COUNTED_MONTHS = frozenset({"month", "honap", "honapban", "havonta", "miesiac", "luna"})
"""A number straight before one of these counts months, not days."""


def plain(text: str) -> str:
    """Lower case without accents, letter for letter, so that positions in the text still hold."""
    bare = (unicodedata.normalize("NFD", letter)[0].lower() for letter in text)
    return "".join(bare).replace("ł", "l")
