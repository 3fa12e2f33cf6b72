"""The browser edition in Chromium, beside the native program."""
import json
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from timing import Trial, figure, herdsim_rate, medians, print_table
from workloads import HEADLINES, ROOT, TROTTER, Workload

sys.path += [str(ROOT / "tests/e2e"), str(ROOT / "tests/e2e/web")]

# The milliseconds from an act until each panel has its answer.
TIME_PANELS = """const [act, ids] = arguments;
const start = performance.now();
const times = ids.map((id) => new Promise((resolve) => {
  const panel = document.getElementById(id);
  new MutationObserver(() => panel.ariaBusy == "false" && resolve(performance.now() - start)).observe(panel, {attributes: true});
}));
const control = document.querySelector(act == "open" ? "#breed-choice" : "#weights input");
control.value = act == "open" ? "breeds/patchwork_trotter.json" : Number(control.value) + 1;
control.dispatchEvent(new Event(act == "open" ? "change" : "input"));
return Promise.all(times);"""
PANELS = ["verdict", "founders", "foals", "breed-report"]


def browser_table(folder: Path, rounds: int, _peers: Path) -> None:
    from browsers import start_chromium
    from edition import EDITION, ChromiumPage
    from games import write_real_size_game

    if not EDITION.exists():
        print("\nThe browser edition is left out, until ./quickstart web has built it.")
        return
    with start_chromium() as chromium:
        page = ChromiumPage(chromium, folder)

        def rate(workload: Workload) -> Trial:
            def trial() -> float:
                files = {"bench.yaml": json.dumps(workload.scenario()).replace(TROTTER, "breed.json"),
                         "breed.json": Path(TROTTER).read_text()}
                seconds, printed, fault = chromium.execute_script("""const start = performance.now();
                    return herdsim.run(["run", "bench.yaml", "--no-report", "--json"], arguments[0])
                      .then(({stdout, stderr}) => [(performance.now() - start) / 1000, stdout, stderr])""", files)
                if not printed:
                    raise SystemExit(fault)
                return sum(herd["foals"]["born"] for herd in json.loads(printed)["herds"]) / seconds / 1e6

            return trial

        def ready() -> float:
            chromium.get("about:blank")
            start = time.perf_counter()
            chromium.get(EDITION.as_uri())
            page.run("--version")
            return (time.perf_counter() - start) * 1000

        def panel_row(title: str, act: str) -> list[str]:
            times = []
            for _ in range(rounds):
                times.append(chromium.execute_script(TIME_PANELS, act, PANELS))
                page.settle()
            return [title, *(figure(statistics.median(column)) for column in zip(*times))]

        print(f"\n{EDITION.stat().st_size / 1e6:.1f} MB, ready in {figure(medians({0: ready}, rounds)[0])} ms")
        page.open()
        rows = [panel_row("Opening a breed", "open"), panel_row("Changing a weight", "edit")]
        write_real_size_game(folder / "game")
        page.drop([folder / "game/mods/horsegenetics.jar"]).press("Check a breed")
        rows.append(panel_row("The same, with a jar of the real size", "edit"))
        print_table(["Milliseconds until", "Verdict and odds", "Founders", "Foals", "Full report"], rows)

        workloads = {**HEADLINES, "wild-herd": replace(HEADLINES["wild-herd"], generations=10)}
        rates = {name: medians({"browser": rate(workload),
                                "native": herdsim_rate(workload, folder, "--threads", 1, "--kernel", "avx2")}, rounds)
                 for name, workload in workloads.items()}
        print_table(["Million foals a second", "Browser", "One thread, AVX2", "Times slower"],
                    ([name, figure(pair["browser"]), figure(pair["native"]), figure(pair["native"] / pair["browser"])]
                     for name, pair in rates.items()))
