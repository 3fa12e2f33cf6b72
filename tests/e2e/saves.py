"""Made-up worlds, written by an NBT library that is not ours."""
import json
import random
import shutil
import struct
import subprocess
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HAS_LIBRARY = shutil.which("node") is not None and (ROOT / "node_modules/nbtify").is_dir()


def uuid_of(name):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def ints(name):
    return {"$ints": struct.unpack(">4i", uuid.UUID(uuid_of(name)).bytes)}


def code(mod="horsegenetics", **pairs):
    return "-".join(f"{mod}.{gene}={pair}" for gene, pair in pairs.items())


def record(name, genes, owner="Ada", sire=None, dam=None, **tags):
    """Horses and players have the UUIDs of their names. Like the game, it leaves defaults out."""
    ids = {"owner_id": owner, "father_id": sire, "mother_id": dam}
    return {"first_name": name, "genetic_code": genes, "id": uuid_of(name),
            **{tag: uuid_of(of) for tag, of in ids.items() if of}, **tags}


def sighting(name, dead=False):
    return {"dimension": "minecraft:overworld", "pos": {"$ints": [-3, 64, 900]}, "horse": ints(name),
            **({"dead": {"$byte": 1}} if dead else {})}


def wake(name, owner):
    entity = {"id": "minecraft:horse", "UUID": ints(name), "Pos": [{"$double": 0.5}] * 3, "Passengers": []}
    return {"horse": {"name": name, "id": uuid_of(name), "horse": entity}, "owner": ints(owner),
            "owner_name": owner, "died_at": {"$long": 48000}}


def write_world(world, horses, seen=None, wakes=None, mod="horsegenetics"):
    folder = world / "data" / mod
    folder.mkdir(parents=True)
    lists = {"ancestry": ("horses", horses), "whereabouts": ("seen", seen), "afterlife": ("wakes", wakes)}
    files = {str(folder / f"horse_{name}.dat"): {"data": {key: items}, "DataVersion": 4790}
             for name, (key, items) in lists.items() if items is not None}
    files[str(world / "level.dat")] = {"Data": {"LevelName": "Made up"}}
    subprocess.run(["node", ROOT / "tests/nbt/write-nbt.mjs"], input=json.dumps(files), text=True, check=True, timeout=300)
    return world


def write_large_world(world, count, owned):
    """Generations of 100, with codes of the real length, most of it genes that are not built in."""
    dice = random.Random(1)
    rest = code(**{f"gene_file_{number}": "n/n" for number in range(200)})
    alleles = {"extension": "E e", "agouti": "A a", "matp": "Cr N", "dun": "D d1 d2", "tobiano": "To to"}
    pairs, horses = [], []
    for i in range(count):
        parents = [i // 100 * 100 - 100 + 2 * dice.randrange(50) + side for side in (0, 1)] if i >= 100 else []
        pairs.append({gene: [dice.choice(pairs[parent][gene]) for parent in parents] or dice.choices(known.split(), k=2)
                      for gene, known in alleles.items()})
        genes = code(sex="X/X" if i % 2 else "X/Y", **{gene: "/".join(pair) for gene, pair in pairs[i].items()})
        horses.append(record(f"Horse {i}", f"{genes}-{rest}", "Ada" if i >= count - owned else None,
                             *(f"Horse {parent}" for parent in parents)))
    return write_world(world, horses, [sighting(f"Horse {i}") for i in range(count - owned, count)])
