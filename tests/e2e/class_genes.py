"""The game's 85 class genes as its two sheets give them, written apart from core/genes/.

Each is (tokens in declared order, percent of wild founders by pair, a function from a pair to its outcome).
A pair is a tuple in declared order, and the default pair gets what the others leave."""
from itertools import combinations, combinations_with_replacement

GENES = {}


def gene(key, tokens, founders, outcome, default="n"):
    tokens = tokens.split()
    table = {tuple(sorted(pair, key=tokens.index)): percent for pair, percent in founders.items()}
    table[default, default] = table.get((default, default), 100 - sum(table.values()))
    GENES[key] = tokens, table, outcome


def mating(**shares):
    return {(a, b): 100 * shares[a] * shares[b] * (1 if a == b else 2) for a, b in combinations_with_replacement(shares, 2)}


def carriers(tokens, percent):
    return {(token, "n"): percent for token in tokens.split()}


def doubles(tokens, percent):
    return {(token, token): percent for token in tokens.split()}


def matched(ids, carrier="wild", mixed=None):
    """`ids` gives each variant's outcome in a matched pair."""
    return lambda a, b: "wild" if a == b == "n" else ids(a) if a == b else carrier if "n" in (a, b) else mixed or carrier


def first_of(**ids):
    return lambda *pair: next((outcome for token, outcome in ids.items() if token in pair), "wild")


def recessive(key, token, founders, outcome, carrier="wild"):
    gene(key, token + " n", founders, matched(lambda _: outcome, carrier))


for key, token, percent in [("fireproof", "Frp", 6), ("bird_boned", "Brd", 7), ("holy_ward", "Hly", 5),
                            ("guardian", "Grd", 5), ("ender_echo", "End", 4), ("ocean_born", "Ocn", 6)]:
    recessive(key, token, carriers(token, percent), "active")
for key, token, percent in [("hydrophobic", "Hyd", 1.5), ("hot_blooded", "Hot", 1.2), ("intimidating", "Itm", 1),
                            ("cleansing_light", "Cln", 1), ("echolocate", "Ech", 1), ("meowing", "Mew", 1.4),
                            ("music_enjoyer", "Msc", 1.6)]:
    recessive(key, token, doubles(token, percent), "active")
gene("base_alarm", "Alm n", carriers("Alm", 4), first_of(Alm="active"))

TIMES = {"d": "day", "n": "night", "a": "always"}
TARGETS = {"c": "passive", "h": "hostile", "p": "players", "e": "horses", "a": "all"}
for key, letter, prefix, twice, once, rest in [
        ("aggression", "A", "aggressive", [0.2, 0.4, 0.08, 0.2, 0.03], [1.4, 1.6, 0.8, 1, 0.4], 81.67),
        ("skittish", "F", "flee", [0.5, 0.6, 0.3, 0.25, 0.15], [2, 2.2, 1.6, 1.2, 0.8], 71.2)]:
    tokens = [letter + time + target for time in TIMES for target in TARGETS]
    gene(key, " ".join(tokens) + " n",
         {("n", "n"): rest, **{(t, t): p for t, p in zip(tokens, twice * 3)}, **{(t, "n"): p for t, p in zip(tokens, once * 3)}},
         matched(lambda t, prefix=prefix: f"{prefix}-{TIMES[t[1]]}-{TARGETS[t[2]]}"))

SHAPES = "Arma Cml Cat Chk Cow Fox Frg Gt Lma Mshr Oce Pnd Pig Plr Rbt Shp Snf Strd Tlma Trt Wtr Wlf Cha"
gene("lycan", SHAPES + " n", doubles(SHAPES, 0.03),
     matched(lambda t: "lycan-" + ("chaos" if t == "Cha" else t.lower()), "lycan-carrier", "lycan-mismatched"))
PLANTS = "Oak Brch Spru Jung Aca Dark Mush Flwr Bone"
gene("dryad", PLANTS + " n", {**doubles(PLANTS, 0.0144), **carriers(PLANTS, 2.1408), **dict.fromkeys(combinations(PLANTS.split(), 2), 0.0288)},
     lambda a, b: matched(lambda t: "dryad-" + t, "dryad-carrier", f"dryad-{a}-{b}")(a, b))
gene("eyesight", "Cav Day n", doubles("Cav Day", 1.6), matched({"Cav": "caveborn", "Day": "daywalker"}.get, "wild", "balanced"))
FOODS = "App Car Sug Mel Bre Cke Bee Ptt Cod Bef Chr Coc"
gene("food_preference", FOODS + " n", carriers(FOODS, 1.5), first_of(**{t: "loves-" + t for t in FOODS.split()}))
PEACEFUL = ("Aly Arma Axo Bat Bee Cml Cat Chk Cod Cow Dol Fox Frg Glsq Gt Ghst Lma Mshr Ntls Oce Pnd Prt Pig Plr Pff Rbt "
            "Slm Shp Snf Sqd Strd Tdp Tlma Trpf Trt Wtr Wlf")
HOSTILE = "Blz Bog Brz Cvsp Crp Drw End Endm Evk Ghs Gua Hgl Hsk Mag Phn Pig2 Plg Rav Shk Slv Skl Slme Spd Stry Vex Vin Wtch Wth Zmb Zvil"
for key, prefix, tokens, percent in [
        ("egg_layer", "lays", "Egg Fthr Wl Slm Ink Str Bne Lthr Endp", 14 / 9),
        ("singer", "sings", "Cat Blks Chrp Far Mall Mlhi Stal Strd Wrd Wait Otsd Pgst Rlic Crtr Prcp", 0.8),
        ("pack_leader", "pack", PEACEFUL + " Cha", 22 / 38), ("spawner", "spawner", f"{PEACEFUL} {HOSTILE} Cha", 20 / 68)]:
    gene(key, tokens + " n", carriers(tokens, percent), matched((prefix + "-{}").format, prefix + "-carrier", prefix + "-mismatched"))

gene("magic_item_drop", "Dia Egg Swd Bne Rot n", {("Dia", "Dia"): 0.06, ("Egg", "Egg"): 0.04, ("Swd", "Swd"): 0.1},
     matched({"Dia": "diamonds", "Egg": "spawn-egg", "Swd": "sword", "Bne": "bones", "Rot": "rotten-flesh"}.get))
recessive("magic_meat", "Mty", doubles("Mty", 1.2), "meaty")
gene("magic_on_death", "Lav Wat n", {("Lav", "n"): 3, ("Wat", "n"): 5}, matched({"Lav": "lava", "Wat": "water"}.get))
gene("magic_mob_aura", "Wrd Bai n", {("Wrd", "Wrd"): 0.18, ("Bai", "Bai"): 0.12}, matched({"Wrd": "ward", "Bai": "bait"}.get))
recessive("sun_sensitivity", "Sun", carriers("Sun", 3), "sun-sensitive", "sun-sensitivity-carrier")
gene("verdant", "mush moss grass n", mating(mush=0.06, moss=0.07, grass=0.08, n=0.79),
     matched({"mush": "mycelium", "moss": "moss", "grass": "grass"}.get, "verdant-carrier"))
WATCHES = {"Wst": "stare", "Wnr": "approach", "Wsi": "line_of_sight", "Wun": "unseen", "Wbh": "behind"}
for key, prefix, percent in ("magic_night_watch", "watch-", 20), ("magic_day_watch", "day-watch-", 1.5):
    gene(key, " ".join(WATCHES) + " n", carriers(" ".join(WATCHES), percent), matched(lambda t, prefix=prefix: prefix + WATCHES[t]))
for key, up, down, ups, downs in [("magic_swim_speed", "Otr", "Stne", 12, 12), ("magic_water_breathing", "Gil", "Shal", 12, 12),
                                  ("magic_fighter", "Gld", "Wmp", 6, 14)]:
    ids = {(up, "n"): "more", (up, up): "double-more", (down, "n"): "less", (down, down): "double-less", (up, down): "balanced"}
    gene(key, f"{up} {down} n", {(up, "n"): ups, (down, "n"): downs}, lambda *pair, ids=ids: ids.get(pair, "wild"))


def one_copy_will_do(once, twice, mixed):
    return lambda a, b: "wild" if a == "n" else once(a) if b == "n" else twice(a) if a == b else mixed


for key, prefix in ("weather_speed", "wspeed-"), ("weather_jump", "wjump-"):
    gene(key, "R+ Rv T+ Tv S+ Sv n", carriers("R+ Rv T+ Tv S+ Sv", 20 / 6), one_copy_will_do(prefix.__add__, prefix.__add__, prefix + "mixed"))
gene("milk", "Watr Lava n", {("Watr", "Watr"): 0.646204, ("Watr", "n"): 13.893376, ("Lava", "Lava"): 0.363489, ("Lava", "n"): 10.420032},
     lambda a, b: "mares-milk" if a == "n" else matched({"Watr": "water-milk", "Lava": "lava-milk"}.get, "milk-carrier", "milk-lethal")(a, b))
gene("magic_milk_volume", "Mlk n", {("Mlk", "n"): 9, ("Mlk", "Mlk"): 0.81}, matched(lambda _: "double-more", "more"))
POTIONS = "Spd Str Rgn Fir Nvs Wtr Jmp Inv Res Hst Wkn Drk"
gene("potion_milk", POTIONS + " n", carriers(POTIONS, 10 / 12), one_copy_will_do("brew-".__add__, "brew2-".__add__, "brew-mixed"))
WAYS = "Prm Tmp FPr APr FTm ATm"
gene("passification", WAYS + " n", {**doubles(WAYS, 0.5), **carriers(WAYS, 4)},
     one_copy_will_do(*[lambda t: "passification-" + t.lower()] * 2, "passification-both"))

recessive("healer", "Hlr", {("Hlr", "Hlr"): 0.81, ("Hlr", "n"): 16.38}, "healer", "healer-carrier")
recessive("cutie_mark", "Cutmrk", {("Cutmrk", "Cutmrk"): 0.36, ("Cutmrk", "n"): 11.28}, "cutie-mark", "cutie-mark-carrier")
gene("light", "Lthf Ltmn Lteye n", mating(Lthf=0.005, Ltmn=0.005, Lteye=0.005, n=0.985),
     lambda *pair: "-".join(part for t, part in {"Lthf": "hooves", "Ltmn": "mane", "Lteye": "eyes"}.items() if t in pair) or "wild")
gene("lut", "n Blupnk Grnpnk", carriers("Blupnk Grnpnk", 100 / 60),
     lambda a, b: "wild" if b == "n" else ("bluepink" if "Blupnk" in (a, b) else "greenpink") + ("" if a == b else "-carrier"))
for key, solid, striped in ("mane_color", "Mnsld", "Mnstrp"), ("tail_color", "Tlsld", "Tlstrp"):
    gene(key, f"{solid} {striped} n", mating(**{solid: 0.02, striped: 0.015, "n": 0.965}),
         one_copy_will_do(*[{solid: "solid", striped: "striped"}.get] * 2, "solid-striped"))
gene("magic_zebra", "Mzeb n", mating(Mzeb=0.01, n=0.99), first_of(Mzeb="zebra"))
recessive("shadowcreature", "Shc", doubles("Shc", 0.04), "shadowcreature")
recessive("skeleton", "Skel", {}, "skeleton", "carrier")
recessive("zombie", "Zomb", {}, "zombie", "carrier")
IRISES = "green blue brown hazel gold chaos"
gene("magic_sectoral_heterochromia", "n " + IRISES, mating(n=254 / 260, **dict.fromkeys(IRISES.split(), 1 / 260)),
     lambda a, b: matched(lambda _: "sectoral-matched", "sectoral-carrier", f"sectoral-{a}-{b}")(a, b))

for key, token in ("antlers", "Ant"), ("ram_horns", "Rh"):
    outcome = key.replace("_", "-")
    gene(key, f"{token} {token}m n", {(token, "n"): 0.14, (token + "m", "n"): 0.26},
         first_of(**{token: outcome, token + "m": outcome + "-stallion"}))
for key, token, outcome in [("dragon_horns", "Drg", "dragon-horns"), ("back_sail", "Sail", "back-sail"),
                            ("ear_fins", "Efn", "ear-fins"), ("unicorn_horn", "Horn", "unicorn")]:
    recessive(key, token, {(token, token): 0.25, (token, "n"): 9.5}, outcome, outcome + "-carrier")
for key, token in ("dorsal_spines", "Dsp"), ("body_plates", "Plt"), ("back_crystals", "Crg"), ("cheek_spikes", "Chk"), ("brow_ridge", "Brw"):
    gene(key, token + " n", carriers(token, 0.3), first_of(**{token: key.replace("_", "-")}))
for key, token, percent in [("horn_glow", "Glw", 12.5), ("horn_dust", "Dst", 8), ("antler_glow", "Glw", 10), ("antler_crystal", "Cry", 5),
                            ("antler_bloom", "Blm", 8), ("ram_horn_tip", "Tip", 5), ("rainbow_dust", "Rbw", 0.25)]:
    recessive(key, token, doubles(token, percent), key.replace("_", "-"), key.replace("_", "-") + "-carrier")
gene("antler_form", "Frk Brw Pal Crn n", mating(Frk=0.5, Brw=0.12, Pal=0.08, Crn=0.08, n=0.22),
     first_of(Pal="antler-palmate", Crn="antler-crowned", Brw="antler-brow", Frk="antler-forked", n="antler-spike"))
gene("ram_horn_form", "Crl Crk Fhn Scr Hzt", mating(Crl=0.66, Crk=0.12, Fhn=0.08, Scr=0.1, Hzt=0.04),
     first_of(Fhn="ram-horn-four", Crl="ram-horn-curl", Crk="ram-horn-corkscrew", Hzt="ram-horn-horizontal", Scr="ram-horn-scurs"), "Crl")
gene("tusks", "Nar n Tsk Sab", {("Nar", "n"): 0.1, ("Tsk", "n"): 0.2, ("Sab", "n"): 0.15},
     lambda *pair: "_".join(kind for t, kind in {"Tsk": "tusks", "Sab": "sabre", "Nar": "narwhal"}.items() if t in pair) or "wild")
COLOURS = dict(zip("Wht Red Org Yel Grn Blu Ind Vio Pnk Blk Gry Cha Bon".split(),
                   "white red orange yellow green blue indigo violet pink black grey chaos bone".split()))
for key, prefix in dict(horn="horn", dragon_horn="dragon-horns", dorsal_spine="dorsal-spines", back_sail="back-sail",
                        body_plate="body-plates", back_crystal="back-crystals", ear_fin="ear-fins",
                        cheek_spike="cheek-spikes", brow_ridge="brow-ridge", tusk="tusks").items():
    gene(key + "_colour", " ".join(COLOURS), mating(**{**dict.fromkeys(COLOURS, 0.027), "Wht": 0.7, "Cha": 0.03, "Bon": 0}),
         lambda a, b, prefix=prefix: f"{prefix}-{COLOURS[a] if a == b else 'two-tone'}", "Wht")

PARTICLES = ("Dst Dst2 Clrstr Rain Smflm Rain2 Skl Wtsmk Smk Wtsmk2 Prtl2 Bwswrl Whtswrl Lmstr Rflm Bflm Chrylf Dst3 Lava Smbflm "
             "Raid Sklk Sklk2 Sklk3 Shrk Ornspk Blspk Snw Whtstr Prtl Ooze Note Snc Dstrn Hrt Dig Grnstr Csmk Bkswrl Soul")
KIN = {frozenset(pair) for family in ("Dst Dst2 Dst3,Clrstr Whtstr Grnstr,Rain Rain2,Smflm Wtsmk Smk Wtsmk2 Rflm Bflm Smbflm Csmk,"
                                      "Prtl2 Prtl,Bwswrl Whtswrl Bkswrl,Chrylf Hrt Soul,Sklk Sklk2 Sklk3,Ornspk Blspk").split(",")
       for pair in combinations(family.split(), 2)}
gene("particle", PARTICLES + " n", {**doubles(PARTICLES, 0.15), **dict.fromkeys(KIN, 0.04), ("n", "n"): 92.16},
     lambda a, b: "wild" if b == "n" else f"p-{a}-{b}".lower() if {a, b} in KIN else "p-" + a.lower())
gene("molten_hooves", "MltW MltB MltC MltM n MltH",
     {**doubles("MltW MltM", 0.2), ("MltW", "n"): 2, ("MltB", "MltB"): 0.3, ("MltC", "MltC"): 0.5, ("MltH", "MltH"): 0.1},
     lambda a, b: "white" if a == "MltW" else
     matched({"MltB": "black", "MltC": "colour", "MltM": "multicolour", "MltH": "horn-tip"}.get, "carrier")(a, b))
