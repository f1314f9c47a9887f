"""python3 -B tests/program/outputs.py WINDUP [TEST...]: what the program does to the files that it writes."""

import json
import os
import resource
import signal
import unittest

from program_case import FIRE, JAB, ROOT, Case

ENCODINGS = [(mark, name) for mark in ("", "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be")]


class Import(Case):
    def imported(self, old, rows):
        self.output("import", self.write("s.csv", "name,1,2,3\n" + rows), "-o", self.write("c.json", old))
        self.output("check", "c.json")
        return self.read("c.json")

    def test_only_its_numbers_change(self):
        text = """// Für die Beta \U0001f525: "constants": {"jab": 0}
{"$schema": "c.schema.json", "format": 1,
\t"resources": [{"key": "jab", "max": 1}],
\t"constants": {
\t\t"by_hand": 5.0, /* "jab": 1 */ "same": 1e1,
\t\t"j\\u0061b" : %s%s // Agreed.%s
\t}
}"""
        for mark, encoding in ENCODINGS:
            for line_end in ("\n", "\r\n", "\r"):
                def saved(*parts):
                    return (mark + text % parts).replace("\n", line_end).encode(encoding)

                with self.subTest(mark=mark, encoding=encoding, line_end=line_end):
                    self.assertEqual(self.imported(saved(1, "", ""), "jab,27\nsame,10\nné,1,2"),
                                     saved(27, ",", '\n\t\t"né": [1, 2]'))

    def test_layouts(self):
        for old, rows, new in [
            ('{"a": 1}', "a,1,2\nb,3", '{"a": [1, 2], "b": 3}'),
            ("{}", "a,1\nb,2", '{"a": 1, "b": 2}'),
            ('{\n "a": 1, // one\n}', "b,2", '{\n "a": 1, // one\n "b": 2,\n}'),
            ('{"a": [1,2.0,3], "b": [1,2]}', "a,1,2\nb,7", '{"a": [1,2.0], "b": 7}'),
            ('{"a": [1, /* max */ 2,]}', "a,5", '{"a": [5 /* max */ ,]}'),
            ('{"a": [1, // low\n 2]}', "a,1,4,6", '{"a": [1, // low\n 4, 6]}'),
            ('{"a": "soon", "b": [], "c": {"d": "}"}}', "a,1\nb,2\nc,3", '{"a": 1, "b": 2, "c": 3}'),
            ('{"a": 1}', "", '{"a": 1}'),
        ]:
            with self.subTest(old):
                frame = '{"format": 1, "constants": %s}'
                self.assertEqual(self.imported(frame % old, rows).decode(), frame % new)

    def test_content_gains_constants(self):
        self.assertEqual(self.imported('{\n    "format": 1 // One.\n}\n', "a,1").decode(),
                         '{\n    "format": 1, // One.\n    "constants": {\n        "a": 1\n    }\n}\n')
        self.assertEqual(json.loads(self.imported("", "a,1")), {"format": 1, "constants": {"a": 1}})

    def test_content_may_use_names_from_other_files(self):
        part = {**FIRE, "resources": []}
        self.output("import", self.write("s.csv", "name,value\nburn,4"), "-o", self.write("part.json", part))
        self.assertEqual(json.loads(self.read("part.json")), {**part, "constants": {"burn": 4}})

    def test_it_says_what_it_changed(self):
        self.write("c.json", {"format": 1, "constants": {"a": 1, "b": 2.0, "mine": [3, 4]}})
        self.assertEqual(self.output("import", self.write("s.csv", "name,1,2\na,1,5\nb,2\nc,0.5"), "-o", "c.json"),
                         "a: 1 to [1, 5]\nc: added, as 0.5\nmine: kept as [3, 4], since only c.json has it\n"
                         "c.json: 1 changed, 1 added, 1 the same\n")

    def test_other_files_are_refused(self):
        self.write("s.csv", "name,value\na,2")
        for old, message in [
            ('{"format": 1 "skills": []}', "not valid JSON"), ("name,value\na,1", "not valid JSON"), ("// Later.", "is empty"),
            (b"\x89PNG\0\xff", "not valid JSON"), ("[1]", "not a content file"), ({"name": "pkg"}, "not a content file"),
            (JAB, "not a content file"), ({"format": 1, "constants": [1]}, "not a content file"),
            ({"format": 2}, "reads format 1"), ({"format": 1, "health": 5}, "health"),
            ('{"format": 1, "constants": {"a": 1, "a": 3}}', "twice"),
            ('{"format": 1, "constants": {"a": 1}, "constants": {"a": 3}}', "twice"),
        ]:
            with self.subTest(old):
                self.refused(f"(?s){message}.*left as it was", "import", "s.csv", "-o", self.write("c.json", old))


class Export(Case):
    def exported(self, old, constants, *options):
        self.write("c.json", {"format": 1, "constants": constants})
        self.output("export", "c.json", "-o", self.write("s.csv", old), *options)
        self.assertLessEqual(constants.items(), json.loads(self.call("import", "s.csv", *options).stdout)["constants"].items())
        return self.read("s.csv")

    def test_only_its_numbers_change(self):
        text = 'Kampf, Runde 2\n\nNotiz;Name;Value;alt\n"a;\n""b""";jab;%s;1\n5" Klinge; même ;8.000;\n;mine;2,50;\n%s;# Summe;9;\n;;;'
        for mark, encoding in [*ENCODINGS, ("", "cp1252")]:
            for line_end in ("\n", "\r\n", "\r"):
                def saved(*parts):
                    made = (mark + text % parts).replace("\n", line_end)
                    return (made.replace("même", "same").replace("Notiz", "Größe")).encode(encoding)

                with self.subTest(mark=mark, encoding=encoding, line_end=line_end):
                    self.assertEqual(self.exported(saved("9", ""), {"jab": 1.5, "same": 8000, "new": 0.25}),
                                     saved("1,5", ";new;0,25;\n"))

    def test_layouts(self):
        for old, constants, new in [
            ("name,value,unit\na,9,m", {"a": 1, "b": 2}, "name,value,unit\na,1,m\nb,2,"),
            ("name,value,unit\na,9,m\nb,3,s\n", {"a": [1, 2]}, "name,value,unit,1,2\na,,m,1,2\nb,3,s,,\n"),
            ("Name\tRank 1\tRank 2\na\t1\t2\nb\t1\n", {"a": 5, "b": [1, 2, 3]}, "Name\tRank 1\tRank 2\tRank 3\na\t5\t\t\nb\t1\t2\t3\n"),
            ('"name", "value"\n"a", "9"\n', {"a": 1}, '"name", "value"\n"a", "1"\n'),
            ('name,value\na,"1,5"\nb,3\n', {"b": 2.5}, 'name,value\na,"1,5"\nb,"2,5"\n'),
            ("name;value\na;1,5\nb;8.000\n", {"a": 2}, "name;value\na;2,0\nb;8.000\n"),
            ('name,1,notes\na,1,"x\ny"\n', {"a": [1, 2, 3]}, 'name,1,notes,2,3\na,1,"x\ny",2,3\n'),
            ("2,1,name\n", {"a": [1, 2]}, "2,1,name\n2,1,a\n"),
            ("name,value\na,1\n", {}, "name,value\na,1\n"),
            ("", {"a": 1}, "name,value\na,1\n"),
        ]:
            with self.subTest(old):
                self.assertEqual(self.exported(old, constants).decode(), new)

    def test_an_ambiguous_sheet_needs_its_mark(self):
        self.assertEqual(self.exported("name;value\na;8.000\nb;1", {"b": 2}, "--decimal", "comma"), b"name;value\na;8.000\nb;2")
        self.refused("--decimal", "export", "c.json", "-o", "s.csv")

    def test_a_new_tsv_has_tabs(self):
        self.assertEqual(self.output("export", self.write("c.json", FIRE), "-o", "s.tsv"),
                         "burn: added, as 3\ns.tsv: 0 changed, 1 added, 0 the same\n")
        self.assertEqual(self.read("s.tsv"), b"name\tvalue\nburn\t3\n")

    def test_other_files_are_refused(self):
        self.write("c.json", {"format": 1, "constants": {"é": 1}})
        for old, message in [(FIRE, "no header"), (b"PK\x03\x04\0\xff", "workbook"), ("name,email\nann,a@b", 'no "value"'),
                             ("name,value\na,=B3", "formula"), (b"name,value,\xe9\n", "save it as CSV UTF-8"),
                             ("name,value,x\n".encode("utf-16") + b"\0", "UTF-8|UTF-16")]:
            with self.subTest(old):
                self.refused(message, "export", "c.json", "-o", self.write("s.csv", old))


class Files(Case):
    def setUp(self):
        super().setUp()
        self.write("s.csv", "name,value\nburn,4")
        self.write("fire.json", FIRE)
        self.write("jab.json", JAB)
        self.write("none.delta", {"delta": 1, "changes": []})
        self.writers = [("import", "s.csv", "-o"), ("export", "fire.json", "-o"), ("diff", "fire.json", "jab.json", "-o"),
                        ("diff", "fire.json", "jab.json", "--json", "-o"), ("patch", "fire.json", "none.delta", "-o"),
                        ("run", "jab.json", "--report"), ("sim", "jab.json", "--runs", "1", "--report")]

    def test_no_input_is_written_over(self):
        self.write("s.csv", "name,value\na,1")
        self.write("game/c.json", {"format": 1})
        self.refused("would change the input", "import", "s.csv", "-o", "./s.csv")
        self.refused("would change the input", "export", "game", "-o", "game/c.json")
        self.refused("folder does not exist", "import", "s.csv", "-o", "absent/c.json")
        self.refused("not a plain file", "import", "s.csv", "-o", "game")
        self.refused("cannot be opened", "export", "absent.json", "-o", "s.csv")
        self.output("export", "game", "-o", "game/numbers.csv")

    def test_no_unrelated_file_is_written_over(self):
        for command in self.writers:
            for old in ("<!DOCTYPE html>\n<p>Mine", JAB):
                with self.subTest(command=command, old=old):
                    self.refused("cannot be written", *command, self.write("mine.html", old))
        self.refused("it exists", "patch", "fire.json", "none.delta", "-o", self.write("other.json", {"format": 1}))

    def test_a_command_can_be_run_again(self):
        for number, command in enumerate(self.writers):
            self.output(*command, f"{number}.html")
            first = self.read(f"{number}.html")
            self.output(*command, f"{number}.html")
            self.assertEqual(self.read(f"{number}.html"), first)

    def test_mode_owner_and_links_stay(self):
        file = self.folder / self.write("real/c.json", FIRE)
        if os.geteuid() == 0:
            os.chown(file, 1234, 4321)
        file.chmod(0o640)
        before = file.stat()
        for link, target in [("link.json", "real/c.json"), ("ahead.json", "real/new.json")]:
            (self.folder / link).symlink_to(target)
            self.output("import", "s.csv", "-o", link)
            self.assertTrue((self.folder / link).is_symlink())
            self.assertEqual(json.loads(self.read(target))["constants"], {"burn": 4})
        after = file.stat()
        self.assertEqual((after.st_mode, after.st_uid, after.st_gid), (before.st_mode, before.st_uid, before.st_gid))

    def test_a_read_only_or_hard_linked_file_is_refused(self):
        (self.folder / self.write("locked.json", FIRE)).chmod(0o444)
        self.refused("read-only", "import", "s.csv", "-o", "locked.json")
        os.link(self.folder / "fire.json", self.folder / "twin.json")
        self.refused("hard links", "import", "s.csv", "-o", "twin.json")

    def test_a_failed_write_is_an_error_and_leaves_nothing(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

        before = self.files()
        for command in [*[(*each, "new.html") for each in self.writers], ("import", "s.csv", "-o", "fire.json")]:
            with self.subTest(command):
                done = self.call(*command, preexec_fn=limit_files)
                self.assertEqual((done.returncode, self.files()), (2, before))
                self.assertIn("cannot be written: File too large", done.stderr)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_standard_output_is_an_error(self):
        for command in [*[each[:-1] for each in self.writers], ("check", "fire.json"), ("schema", "content"), ("--version",),
                        ("run", "--help"), ("run", "jab.json", "--jsonl"), ("replay", ROOT / "tests/golden/kick-1.rec")]:
            with self.subTest(command), open("/dev/full", "w") as full:
                done = self.call(*command, stdout=full)
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, "cannot (be written|write)")


unittest.main()
