"""The report, run as a program. The argument is a survey that gf2n-bench wrote."""

import copy
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REPORT = Path(__file__).resolve().parents[2] / "tools" / "report"
sys.path.insert(0, str(REPORT))

from matplotlib.figure import Figure  # noqa: E402

import figures  # noqa: E402
import plots  # noqa: E402
from manual import MARKED  # noqa: E402
from results import read_results  # noqa: E402

MANUAL = REPORT.parents[1] / "docs" / "performance.md"
SURVEY = Path(sys.argv.pop(1))
CONTEXT = json.loads(SURVEY.read_text())["context"]


def run_of(name, items, size=8, **more):
    return {"name": name, "items_per_second": items, "bytes_per_second": items * size, **more}


def marked(name):
    return f"<!-- figures: {name} -->\n<!-- end -->\n"


class Report(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.out = self.directory / "out"

    def write(self, content, name="results.json"):
        path = self.directory / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    def report(self, *files):
        command = [sys.executable, REPORT / "report.py", "--out", self.out, *files]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def assert_refused(self, content, cause):
        result = self.report(SURVEY, self.write(content))
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertRegex(result.stderr, f"^report: .*results.json: .*{cause}.*\n$")
        self.assertFalse(self.out.exists())

    def drawn(self, name, **members):
        results = read_results(self.write({"context": CONTEXT, **members}))
        axes = Figure().add_subplot()
        next(plot for plot in plots.PLOTS if plot.name == name).draw(axes, results)
        return axes

    def test_a_survey_has_every_plot_beside_a_file_that_has_few(self):
        other = {
            "context": {**CONTEXT, "gf2n_cpu": "<Other> $^$"},
            "benchmarks": [run_of("mul/64/comb", 1e6)],
        }
        result = self.report(SURVEY, self.write(other))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        page = (self.out / "index.html").read_text()
        self.assertIn("&lt;Other&gt;", page)
        self.assertIn("mul/64/typed", page)
        for plot in plots.PLOTS:
            if plot.name != "tiers" or CONTEXT["gf2n_cpu_features"]:
                self.assertIn(f'"{plot.name}.png"', page)
                self.assertEqual((self.out / f"{plot.name}.png").read_bytes()[:4], b"\x89PNG")

    def test_a_benchmark_counts_with_its_best_single_run(self):
        runs = [run_of("mul/64/comb", items) for items in (2e6, 5e6, 3e6)]
        runs += [
            run_of("mul/64/comb", 9e6, run_type="aggregate"),
            run_of("mul/128/comb", 1e6),
            {"name": "mul/96/comb", "error_occurred": True, "error_message": "not on this CPU"},
        ]
        (line,) = self.drawn("multiplication", benchmarks=runs).lines
        self.assertEqual(line.get_xydata().tolist(), [[64, 5], [128, 1]])

    def test_a_tier_is_compared_within_its_own_process(self):
        tier = [run_of("mul/64/auto", 12), run_of("mul/64/portable", 2)]
        axes = self.drawn(
            "tiers",
            benchmarks=[run_of("mul/64/portable", 1)],
            tiers=[{"features": "ssse3", "benchmarks": tier}],
        )
        self.assertEqual([bar.get_y() + bar.get_height() for bar in axes.patches], [6])

    def test_a_miss_is_marked(self):
        targets = [
            {"name": "a", "against": "b", "ratio": ratio, "target": target}
            for ratio, target in ((1.25, 1.5), (2.5, 2), (None, 3))
        ]
        survey = {"context": CONTEXT, "benchmarks": [run_of("a", 1)], "targets": targets}
        self.report(self.write(survey))
        page = (self.out / "index.html").read_text()
        for cell in ("<strong>1.25, missed</strong>", "2.50", "not measured"):
            self.assertIn(f"<td>{cell}</td>", page)

    def update_manual(self, text, memory="1024 MiB", **members):
        survey = json.loads(SURVEY.read_text()) | members
        survey["context"]["gf2n_memory"] = memory
        page = self.write(text.encode(), "page.md")
        return self.report("--manual", page, self.write(survey)), page.read_text()

    def test_the_manual_gets_every_figure_and_keeps_its_prose(self):
        before = MANUAL.read_text()
        result, after = self.update_manual(before)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(MARKED.sub("", after), MARKED.sub("", before))
        self.assertEqual(self.update_manual(after)[1], after)
        self.assertIn(CONTEXT["gf2n_cpu"], after)
        self.assertTrue((self.directory / "plots" / "encoding.png").exists())
        results = read_results(SURVEY)
        for row in figures.ROWS:
            self.assertNotIn(None, row.verdicts(results), row.work)
        self.assertRegex(after, r"\| 2\^19\+2\^19 [^|]*\| [0-9.]+, [0-9.]+ \|")
        for table in (figures.backends, figures.powers, figures.normal_bases):
            self.assertNotIn(" - ", table(results))

    def test_the_manual_names_the_peer_and_every_miss(self):
        ratios = {"update-10+4-410/8/auto": 0.5, "update-10+4-4k/8/auto": 2, "rowless": 0.25}
        _, after = self.update_manual(
            marked("erasure") + marked("other-targets"),
            benchmarks=[run_of(name, 1e9) for name in ratios],
            targets=[
                {"name": name, "against": "b", "peer": "Peer 1.2", "ratio": ratio, "target": 1}
                for name, ratio in ratios.items()
            ],
        )
        self.assertIn("| 8.00, 8.00 | Peer 1.2 | **0.50**, 2.00 | 1 |", after)
        self.assertIn("| `rowless` | `b` Peer 1.2 | **0.25** | 1 |", after)

    def test_the_manual_is_left_alone_on_bad_input(self):
        for text, changes, cause in (
            (marked("erasure"), {"memory": "28 MiB"}, "without --memory"),
            (marked("erasure"), {"cliffs": []}, "a whole survey"),
            (marked("erasures"), {}, 'asks for "erasures"'),
            ("<!-- figures: cliffs -->\nprose\n" + marked("erasure"), {}, "each table needs"),
        ):
            result, after = self.update_manual(text, **changes)
            self.assertEqual((result.returncode, after), (2, text))
            self.assertIn(cause, result.stderr)

    def test_a_file_that_is_cut_short(self):
        whole = SURVEY.read_bytes()
        for length in (20, len(whole) // 2, len(whole) - 2):
            self.assert_refused(whole[:length], "cut short")
        self.assert_refused(b"", "empty")

    def test_a_file_that_is_not_ours(self):
        self.assert_refused(b"\x89PNG\xff\x00", "not the JSON of gf2n-bench")
        self.assert_refused(b"[" * 100000, "not the JSON of gf2n-bench")
        self.assert_refused([1, 2], "not from gf2n-bench")
        self.assert_refused({"context": {"num_cpus": 2}, "benchmarks": []}, "not from gf2n-bench")

    def test_a_damaged_file(self):
        survey = json.loads(SURVEY.read_text())
        for key, member, value in (
            ("benchmarks", "bytes_per_second", "fast"),
            ("benchmarks", "items_per_second", float("nan")),
            ("targets", "ratio", -1),
            ("cliffs", "scale_add", 3),
            ("frontiers", "planned", [3]),
        ):
            damaged = copy.deepcopy(survey)
            damaged[key][0][member] = value
            self.assert_refused(damaged, f'damaged: "{member}"')

    def test_a_wrong_result_is_not_passed_over(self):
        wrong = {
            "name": "mul/8/auto",
            "error_occurred": True,
            "error_message": "the result is wrong",
        }
        self.assert_refused({"context": CONTEXT, "benchmarks": [wrong]}, "mul/8/auto gave a wrong")

    def test_a_file_that_is_not_there(self):
        result = self.report(self.directory / "absent.json")
        self.assertEqual(result.returncode, 2)
        self.assertIn("absent.json: cannot read it", result.stderr)


if __name__ == "__main__":
    unittest.main()
