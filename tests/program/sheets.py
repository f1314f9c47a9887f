"""python3 -B tests/program/sheets.py WINDUP [TEST...]: what import reads in a sheet, and what export prints."""

import json
import unittest

from program_case import DEMO, FIRE, Case


class Sheets(Case):
    def constants(self, sheet, *options):
        return json.loads(self.output("import", self.write("s.csv", sheet), *options))["constants"]

    def test_as_spreadsheets_save_them(self):
        for sheet in [
            "name,1,2,3\njab_damage,10,25,\njab_reach,1.5,,\n",
            "\ufeffName,1,2\r\njab_damage,10,25\r\njab_reach,1.5",
            "NAME\t2\t1\tnotes\rjab_damage\t25\t10\t5\" blade\rjab_reach\t\t1.5\t\r",
            "Kampf, Runde 2;;;\n;;;\n Name ;1;2;Notiz\n\njab_damage;10,0;2,5E+01;a, b\n;;;only a note\njab_reach;1,5;;\n",
            'sep=;\n"name";"value";"1";"2"\n"jab_damage";"";"10";"25"\n"jab_reach";"1.5";"";""\n',
            ',notes,name,1,2\n,"two\r\nlines, ""quoted""",jab_damage,10,25\n,,jab_reach,"1,5",\n',
            "name,1,2,notes\njab_damage,10,25,\u00e9p\u00e9e \u201cx\u201d\njab_reach,1.5,,\n".encode("cp1252"),
            "name\t1\t2\r\njab_damage\t10\t25\r\njab_reach\u00a0\t1.5\t\r\n".encode("utf-16"),
        ]:
            with self.subTest(sheet):
                self.assertEqual(self.constants(sheet), {"jab_damage": [10, 25], "jab_reach": 1.5})

    def test_numbers(self):
        for separator, cell, value in [
            (",", "010", 10), ("\t", "1234.125", 1234.125), (",", '"1,234.5"', 1234.5), (",", '"1,000,000"', 1000000),
            (";", "1.234,5", 1234.5), (";", "0,125", 0.125), (";", "1,1250", 1.125), (";", "12\u00a0500", 12500),
            (";", "\u22122,5", -2.5), (",", "+.5", 0.5), (",", "0.30000000000000004", 0.3), (",", "1e3", 1000),
        ]:
            with self.subTest(cell):
                self.assertEqual(self.constants(f"name{separator}value\nx{separator}{cell}"), {"x": value})

    def test_the_cells_settle_the_decimal_mark(self):
        for sheet, constants in [
            ('name,value\na,"8,000"\nb,1.5', {"a": 8000, "b": 1.5}), ('name,value\na,8.000\nb,"1,5"', {"a": 8000, "b": 1.5}),
            ("name;value\na;1,125\nb;2,5", {"a": 1.125, "b": 2.5}), ("name;value\na;1.125\nb;0.125", {"a": 1.125, "b": 0.125}),
            ("name\t1\t2\na\t1.500\t1.200.000", {"a": [1500, 1200000]}),
        ]:
            with self.subTest(sheet):
                self.assertEqual(self.constants(sheet), constants)

    def test_an_option_gives_the_decimal_mark(self):
        for mark, value in [("point", 8), (".", 8), ("comma", 8000), (",", 8000)]:
            self.assertEqual(self.constants("name,value\na,8.000", "--decimal", mark), {"a": value})
        self.refused("but --decimal shows", "import", self.write("s.csv", "name,value\na,1.5"), "--decimal", "comma")
        self.refused("--decimal", "import", "s.csv", "--decimal", "dot")

    def test_headers(self):
        for top in ("Name,Rank 1,Rank 2", "name,RANK_1,rank2", "name,1.0,Rank #2", "Name,Spring patch\n,\nname,1,2"):
            with self.subTest(top):
                self.assertEqual(self.constants(top + "\njab,10,20"), {"jab": [10, 20]})

    def test_numbers_that_are_left_out_are_named(self):
        for sheet, note in [("id,name,value\n7,jab,10", 'column A: note: "id"'),
                            ("name,value,last patch\njab,10,8", 'column C: note: "last patch"'),
                            ("name,1,unit,DPS\njab,10,m,8", 'column D: note: "DPS"'),
                            ("bash,3\nname,value\njab,10", 'row 1, column A: note: "bash" is above the header')]:
            with self.subTest(sheet):
                done = self.call("import", self.write("s.csv", sheet))
                self.assertEqual(json.loads(done.stdout)["constants"], {"jab": 10})
                self.assertIn(note, done.stderr)

    def test_comments_and_totals(self):
        self.assertEqual(self.constants("#,name,1,# DPS\n1,# Warrior,,\n2,a,1,8\n3,b,2,9\n4,# Total,3,17"), {"a": 1, "b": 2})
        self.assertEqual(self.constants("name,value\na,1\nb,2\n'Total,3\nsum,9\ntotal_hits,9"),
                         {"a": 1, "b": 2, "Total": 3, "sum": 9, "total_hits": 9})

    def test_faults_name_their_cell(self):
        self.write("kept.json", FIRE)
        for sheet, message in [
            ("name,value\r\n\r\na,1\r\na,2", 'row 4, column A: "a" is used twice: row 3'),
            ("name,1,2,3\na,1,,3", "row 2, column C: .* gap in its ranks"),
            ("name,1,3\na,1,3", "row 1, column C: .* gap in the ranks"),
            ('name,value,notes\na,1,"x\ny"\nb,15%,', 'row 3, column B: "15%" is a percentage'),
            ("name,value\na,#REF!", 'row 2, column B: "#REF!" is a spreadsheet\'s error'),
            ("name,value\n#REF!,1", "row 2, column A: .* spreadsheet's error"),
            ("name;value\na;1,000", "row 2, column B: .* ambiguous.* --decimal point for 1000, or --decimal comma for 1"),
            ("name;value\na;1.000", "row 2, column B: .* ambiguous"),
            ("name,value,version\na,8.000,v\nb,35,1.5", "row 2, column B: .* ambiguous"),
            ("name\t1\t2\na\t12 500\t-1.125", "row 2, column C: .* ambiguous"),
            ('name,value\na,1.5\nb,"10,25"', 'row 3, column B: .* needs a decimal comma, but "1.5" in row 2, column B'),
            ("name;1;2\na;2,5;1.5", "row 2, column C: .* needs a decimal point"),
            ("name;value\na;1.200.000\nb;0.5", "row 3, column B: .* needs a decimal point"),
            ("name,value\na,0x10", "row 2, column B: .* not a number"),
            ("name,value,Rank 2\na,1,2", "row 1, column C: .* gap in the ranks"),
            ("name,1,2,\na,1,2,3", "row 1, column D: .* may be a rank"),
            ("name,value,\na,1,5", "row 1, column C: .* may be a rank"),
            ("name,1,2,Max\na,1,2,3\nb,1,2,-\nc,1,,", "row 1, column D: .* may be a rank"),
            ("name,1,2,,Max\na,1,2,,30%", "row 1, column E: .* may be a rank"),
            ("Max,2,1,name\n3,2,1,a", "row 1, column A: .* may be a rank"),
            ("name,1,2,notes,3 (max)\na,1,2,x,3", "row 1, column E: .* may be a rank"),
            ("name,value,Level 2\na,1,2", "row 1, column C: .* may be a rank"),
            ('name\tvalue\tnotes\na\t1\t"\nb\t2\tx\nc\t3\t"\n', "row 2, column C: .* takes in the rows below"),
            ('name,value\na,1\n",2\n",3', "row 3, column A: .* takes in the rows below"),
            ("name,value\na\0,1", "row 2, column A: .* control character"),
            ('part,name,value\r\nx,a,1\r\n",b,2\r\n",c,3', "row 3, column A: .* takes in the rows below"),
            ("name,value\na,10\nb,2.5\nTotal,12.5", 'row 4, column A: "Total" looks like a total'),
            ("name,value\na,1\nb,1\nSUM:,3", "row 4, column A: .* looks like a total"),
            ("name,value\na,1\nb,1\ntotal,2", "row 4, column A: .* looks like a total"),
            ("name;1;2\na;7;\nb;1;2\nc;3;4\nSumme Feuer:;4;6\nd;1;", "row 5, column A: .* looks like a total"),
            ("name,1\na,1\nname,1", "row 3, column A: repeats the header"),
            ("name,value\na,1,5", "row 2, column C: .* past the header's last column"),
            ("name,value\na,1 5", "row 2, column B: .* not a number"),
            ("name,value\na,--1", "row 2, column B: .* not a number"),
            ("name,value\na,1.2.3", "row 2, column B: .* not a number"),
            ("name,value\na,=B3", "row 2, column B: .* a formula"),
            ("name,value\na,\x1b[2J", r"\\u001b"),
            ("name,1,2\na,1,3e9", "row 2, column C: .* limit"),
            ("name,value\nlevel,3", "row 2, column A: .* formulas have already"),
            ("name,value\n,3", "row 2, column A: has no name"),
            ("name,value\na,", 'row 2, column B: "a" has no value'),
            ("name,value,1\na,1,2", "row 2, column B: has both"),
            ("name,value,Value\na,1,2", "row 1, column C: .* also heads column B"),
            ("name,amount\na,1", 'row 1, column A: .* no "value"'),
            (b"name,value\n\xe9p\xe9e,1", "row 2, column A: .* not UTF-8"),
            ('name,value,notes\na,1,"open\nb,2,"next"', "row 2, column C: starts with a quote"),
            ("", "has no header"),
            (b"PK\x03\x04\x00\xff", "workbook must be saved as CSV"),
        ]:
            with self.subTest(sheet):
                self.refused(message, "import", self.write("s.csv", sheet), "-o", "kept.json")

    def test_an_export_runs_nothing_and_comes_back(self):
        constants = {"=1+1": 1, "+a": [-1, 2.5], "-b": 0.125, "@c": 3, "'d": 4, 'x;=y,"z"': 5, "\u00e9": 1.125}
        sheet = self.output("export", self.write("c.json", {"format": 1, "constants": constants}))
        self.assertEqual(sheet, "\ufeffname,1,2\n'=1+1,1,\n'+a,-1,2.5\n'-b,0.125,\n'@c,3,\n''d,4,\n"
                                '"x;=y,""z""",5,\n\u00e9,1.125,\n')
        self.assertEqual(self.constants(sheet), constants)

    def test_an_export_is_never_ambiguous(self):
        for constants, options, sheet in [
            ({"a": 1.125, "b": 8000}, (), "name,value\na,1.1250\nb,8000\n"),
            ({"a": [1.125, 2]}, ("--decimal", "comma"), "name;1;2\na;1,1250;2\n"),
            ({"a": 1, "Total": 1, "# b": 2}, (), "name,value\na,1\n'Total,1\n\"'# b\",2\n"),
        ]:
            with self.subTest(sheet):
                self.assertEqual(self.output("export", self.write("c.json", {"format": 1, "constants": constants}), *options), sheet)
                self.assertEqual(self.constants(sheet), constants)

    def test_the_demo_is_as_its_sheet_says_and_its_duel_is_even(self):
        self.assertEqual(self.output("import", DEMO / "numbers.csv"), (DEMO / "content/constants.json").read_text())
        for team in json.loads(self.output("sim", DEMO / "duel.json", "--json"))["teams"]:
            self.assertAlmostEqual(team["won"], 0.5, delta=0.04)


unittest.main()
