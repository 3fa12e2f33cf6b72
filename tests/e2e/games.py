"""Builds jars and game folders from files of our own making."""
import json
import random
import zipfile
from pathlib import Path

MOD, PLANNED_MOD = "horsegenetics", "ixoras_horses"
VERSION = "0.5.016"


def gene(key, token="Ms", percent=1.0, mod=MOD, **fields):
    """A dominant magical marking that `percent` of wild horses carry, with one copy."""
    return {"format": 3, "key": key if "." in key else f"{mod}.{key}", "phase": "magical", "priority": 260,
            "alleles": [{"token": token}, {"token": "n"}],
            "expressions": [{"id": "marked", "name": key.split(".")[-1], "when": [f"{token}/{token}", f"{token}/n"],
                             "layers": [{"masks": [{"type": "ALL"}], "op": {"type": "TOWARD", "hue": 90}}]},
                            {"id": "wild", "wildType": True}],
            "founders": {f"{token}/n": percent, "n/n": 100 - percent}, **fields}


def breed(id, genes=None, mod=MOD, **fields):
    """`genes` maps a key to {pair: weight}. It spawns in plains, unless `biomes` says otherwise."""
    pools = {key if "." in key else f"{mod}.{key}": [{"pair": pair, "weight": weight} for pair, weight in table.items()]
             for key, table in (genes or {}).items()}
    return {"id": id, "name": id.replace("_", " ").title(), "biomes": ["minecraft:plains"], "genes": pools, **fields}


def manifest(mod=MOD, version=VERSION):
    return (f'modLoader = "javafml"\nlicense = "none"\n\n[[mods]] # mandatory\nmodId = "{mod}"\nversion = "{version}"\n'
            f"description = '''\nversion = \"9\"\n'''\n\n[[dependencies.{mod}]]\nmodId = \"neoforge\"\n")


def as_text(content):
    return content if isinstance(content, (str, bytes)) else json.dumps(content, indent=2)


def file_name(content):
    return (content.get("id") or content["key"].split(".")[-1]) + ".json"


def by_name(files):
    return files if isinstance(files, dict) else {file_name(content): content for content in files}


def write_jar(path, breeds=(), genes=(), mod=MOD, version=VERSION, entries=None):
    """`breeds` and `genes` are lists of objects, or map file names to contents. `entries` adds to the jar or
    overrides it, where None leaves an entry out."""
    everything = {"META-INF/neoforge.mods.toml": manifest(mod, version)}
    for kind, files in ("breeds", by_name(breeds)), ("genes", by_name(genes)):
        everything[f"{mod}/{kind}/index.json"] = list(files)
        everything.update({f"{mod}/{kind}/{name}": content for name, content in files.items()})
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as jar:
        for name, content in {**everything, **(entries or {})}.items():
            if content is not None:
                jar.writestr(name, as_text(content))
    return path


def write_game(folder, breeds=(), genes=(), own_breeds=(), own_genes=(), spawning=None, server=None, mod=MOD, **jar):
    """A game folder. `spawning` and `server` are the texts of the two settings files."""
    folder = Path(folder)
    write_jar(folder / "mods" / f"{mod}.jar", breeds, genes, mod, **jar)
    files = {"breed-spawning.toml": spawning, "server.toml": server}
    for kind, own in ("breeds", own_breeds), ("genes", own_genes):
        files.update({f"{kind}/{name}": content for name, content in by_name(own).items()})
    for name, content in files.items():
        if content is not None:
            path = folder / ("phc" if mod == MOD else mod) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(as_text(content), encoding="utf-8")
    return folder


BIOMES = """plains sunflower_plains meadow savanna savanna_plateau desert badlands forest birch_forest flower_forest
    taiga snowy_taiga grove snowy_plains snowy_slopes river beach swamp jungle cherry_grove windswept_hills""".split()
TIERS = "extremely_common very_common common moderate uncommon rare very_rare".split()
# A gene's alleles, with its usual one last.
COATS = {"matp": "Cr prl N", "dun": "D d1 d2", "tobiano": "To to", "silver": "Z z", "champagne": "Ch c",
         "leopard": "LP lp", "grey": "G3 N", "kit": "SB1 W20 N", "mitf": "SW1 N", "mushroom": "mu Mu"}
CARRIED = {"ednrb": "O/N", "acan": "D1/N", "megaesophagus": "meg/N"}


def prose(dice, words):
    return " ".join(dice.choices("the a coat horse over hill pale old river of runs under long".split(), k=words))


def real_gene(dice, number):
    """Two to four alleles, and about 7 kB of knobs, layers and prose."""
    tokens = [f"G{number}{letter}" for letter in "abc"[:dice.choice([1, 1, 2, 3])]]

    def layer():
        masks = [{"type": "FRACTAL", "seed": "$seed", "scale": "$scale", "octaves": 3, "threshold": dice.random(),
                  "softness": 0.1} for _ in range(dice.randint(1, 3))]
        return {"name": prose(dice, 8), "masks": masks,
                "op": {"type": "TOWARD", "hue": "$hue", "saturation": 0.7, "lightness": 0.5, "strength": 90}}

    shown = [{"id": f"form{i}", "name": f"Pattern {number} form {i}", "description": prose(dice, 50),
              "when": [f"{token}/{other}" for other in tokens[i:] + ["n"] * (number % 2)],
              "layers": [layer() for _ in range(dice.randint(2, 5))]} for i, token in enumerate(tokens)]
    if number % 40 == 1:
        shown.insert(0, {**shown[0], "id": "flipped", "name": f"Flipped pattern {number}",
                         "needs": {f"{MOD}.pattern{number - 1:03}": {f"G{number - 1}a": 1}}})
    founders = {f"{token}/{other}": share for token in tokens for other, share in ((token, 0.02), ("n", 0.08))}
    return {"format": 3, "key": f"{MOD}.pattern{number:03}", "name": f"Pattern {number}", "phase": "magical",
            "priority": 200 + number, "rarity": "RARE", "blurb": prose(dice, 40), "notes": [prose(dice, 150)],
            "alleles": [{"token": token, "label": prose(dice, 3)} for token in tokens + ["n"]],
            "knobs": [{"name": "seed", "type": "seed"}, {"name": "hue", "min": 0, "max": 360},
                      {"name": "scale", "min": 2, "max": 9}],
            "expressions": [*shown, {"id": "wild", "name": "Wild type", "wildType": True}],
            "founders": {**founders, "n/n": round(100 - sum(founders.values()), 6)}}


def real_breed(dice, number):
    """Up to 15 genes in Hardy-Weinberg proportions. Every fifth is magical, and every eighth has strains."""
    def pool(alleles):
        shares = [dice.uniform(0.02, 0.9 / len(alleles)) for _ in alleles[1:]]
        shares.append(1 - sum(shares))
        return {f"{a}/{b}": round(100 * shares[i] * shares[i + j] * (2 if j else 1), 4)
                for i, a in enumerate(alleles) for j, b in enumerate(alleles[i:])}

    genes = {"extension": pool(["e", "E"]), "agouti": pool(["a", "A"])}
    genes.update({key: pool(COATS[key].split()) for key in dice.sample(list(COATS), dice.randint(1, 10))})
    genes.update({key: {CARRIED[key]: 4, "N/N": 96} for key in dice.sample(list(CARRIED), dice.randint(0, 3))})
    if number % 5 == 0:
        genes.update({f"pattern{k:03}": {f"G{k}a/G{k}a": 80, f"G{k}a/n": 20} for k in dice.sample(range(200), 3)})
    fields = {"biomes": [f"minecraft:{name}" for name in dice.sample(BIOMES, 4)], "commonness": dice.choice(TIERS),
              "kind": "natural" if number % 5 else "magical", "description": prose(dice, 60),
              "notes": [prose(dice, 120) for _ in range(3)],
              "stats": {"speed": dice.randint(3, 9), "jump": dice.randint(3, 9), "size": [0.8, 0.95]}}
    if number % 8 == 0:
        fields["strains"] = [{"name": name, "weight": weight, "genes": breed("", {"dun": pool(["D", "d2"])})["genes"]}
                             for name, weight in (("Hill", 7), ("Plain", 3))]
    return breed(f"breed{number:03}", genes, **fields)


def write_real_size_game(folder, **options):
    """breed000 to breed133 and pattern000 to pattern199, among as many other entries as a large mod has, with a
    section of settings for each breed, as the game writes them."""
    dice = random.Random(1)
    breeds = [real_breed(dice, number) for number in range(134)]
    spawning = "".join(f'[breeds.{one["id"]}]\n\t# {prose(dice, 12)}\n\tenabled = true\n\tbiomes = {json.dumps(one["biomes"])}\n'
                       f'\tspawn_weight = {48 / 2 ** TIERS.index(one["commonness"])}\n\tspawn_time = "any"\n' for one in breeds)
    others = {f"com/example/Class{number}.class": b"\xca\xfe" for number in range(4000)}
    return write_game(folder, breeds, [real_gene(dice, number) for number in range(200)],
                      **{"spawning": spawning, "entries": others, **options})
