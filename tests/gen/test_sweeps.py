"""`vars` and `sweep`."""

import pytest

from support.generating import container, counts, job, mistakes, run_names, runs, spec, variables


def value_of(template, **known):
    return variables(container(job(spec(vars=known, env={"X": template}))))["X"]


def test_braces_are_plain_text_without_vars_or_sweep():
    assert container(job(spec(command=["echo", "{{ x }}", "{% y %}"])))["command"] == ["echo", "{{ x }}", "{% y %}"]


@pytest.mark.parametrize(
    ("template", "known", "expected"),
    [
        ("{{ a * 2 }}-{{ b | upper }}", {"a": 4, "b": "x"}, "8-X"),
        ("{{ a }}", {"a": "{{ b.c }}/x", "b": {"c": "y"}}, "y/x"),
        ("{{ name }} in {{ environment }}", {}, "job in default"),
        ("{% for n in a %}-{{ n }}{% endfor %}", {"a": [1, 2]}, "-1-2"),
        ("{{ a }}", {"a": True}, "true"),
        ("{{ a }}", {"a": "x: [1]\n'"}, "x: [1]\n'"),
        ("${#list} {{ '{{' }}", {}, "${#list} {{"),
    ],
)
def test_a_template_is_filled_in(template, known, expected):
    assert value_of(template, **known) == expected


def test_a_number_keeps_its_spelling_in_text_and_is_a_number_in_a_count():
    built = job(spec("vars: {lr: 1e-4, tag: 1.10, n: 2}\nnodes: '{{ n + 1 }}'\nenv: {X: '{{ lr }} {{ tag }}'}"))
    assert (counts(built)["worker"], variables(container(built))["X"]) == (2, "1e-4 1.10")


def test_an_environment_has_its_own_variables():
    text = spec(
        "vars: {n: 1}\nenv: {X: '{{ n }}'}\nenvironments: {dev: , prod: {vars: {n: 8, m: 2}, nodes: '{{ m }}'}}"
    )
    assert [variables(container(run["PyTorchJob"]))["X"] for run in runs(text).values()] == ["1", "8"]


@pytest.mark.parametrize(
    "template",
    [
        "{{ a.__class__.__mro__ }}",
        "{{ cycler.__init__.__globals__ }}",
        "{% include '/etc/hostname' %}",
        "{{ a.upper() }}",
        "{{ 'x' * 10**9 }}",
        "{{ 9 ** (9**9) }}",
        "{{ '%999999999d' % 1 }}",
        "{% for i in range(99999) %}{% for j in range(99999) %}{% endfor %}{% endfor %}",
        "{{ 1 / 0 }}",
        "{{ unclosed",
        "{{ " + "(" * 2000 + "1" + ")" * 2000 + " }}",
    ],
    ids=lambda template: template[:30],
)
def test_a_template_cannot_leave_its_sandbox_or_its_budget(template):
    [mistake] = mistakes(spec(f'env: {{X: "{template}"}}\nvars: {{a: text}}'))
    assert mistake.startswith("1: ")


@pytest.mark.parametrize(
    ("sweep", "folders"),
    [
        ("{a: [1, 2], b: [x, y]}", ["a-1_b-x", "a-1_b-y", "a-2_b-x", "a-2_b-y"]),
        ("{grid: {a: [1, 2], b: [x]}}", ["a-1_b-x", "a-2_b-x"]),
        ("[{a: 1, b: x}, {a: 2, b: y}]", ["a-1_b-x", "a-2_b-y"]),
        ("{list: [{a: 1}, {a: 2}], b: [x]}", ["a-1_b-x", "a-2_b-x"]),
    ],
)
def test_a_sweep_gives_a_run_for_each_point(sweep, folders):
    built = runs(spec(f"sweep: {sweep}\nenv: {{X: 'a-{{{{ a }}}}_b-{{{{ b }}}}'}}"))
    assert list(built) == [f"job/default/{folder}" for folder in folders]
    assert [variables(container(run["PyTorchJob"]))["X"] for run in built.values()] == folders


def test_a_point_can_be_any_text_and_stays_in_its_own_folder():
    names = run_names(spec(sweep={"a": ["../x", "A", "a", "", "é" * 200]}, env={"X": "{{ a }}"}))
    assert len(set(names.values())) == 5
    assert all(folder.count("/") == 2 and len(folder) < 80 for folder in names)


def test_a_new_point_leaves_the_names_of_the_others_alone():
    before, after = (run_names(spec(sweep={"a": values}, env={"X": "{{ a }}"})) for values in ([2, 3], [3, 1, 2]))
    assert before.items() < after.items()


def test_an_environment_can_narrow_or_drop_the_sweep():
    environments = {"dev": {"sweep": None}, "prod": {}, "test": {"sweep": {"a": [1]}}}
    text = spec(vars={"a": 0}, sweep={"a": [1, 2]}, env={"X": "{{ a }}"}, environments=environments)
    assert list(run_names(text)) == ["job/dev", "job/prod/a-1", "job/prod/a-2", "job/test/a-1"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("vars: {rate: 1}\nenv: {X: '{{ rates }}'}", "2: rates is not in vars or sweep (did you mean rate?)"),
        ("vars: {a: '{{ a }}'}\nenv: {X: '{{ a }}'}", "1: this template cannot be filled in: a is made from itself"),
        ("vars: {n: many}\nnodes: '{{ n }}'", '2: nodes must be a whole number, not the string "many"'),
        ("sweep: {a: [1, 2]}", "1: the points a=1 and a=2 give the same run (use it in a value, as {{ a }})"),
        ("sweep: {a: [1, 1]}", "1: the sweep has the point a=1 twice"),
        ("sweep: {a: 1}", "1: a must be a list of values to sweep over"),
        (
            f"sweep: {{a: &x {list(range(1000))}, b: *x, c: *x}}",
            "1: this sweep has 1000000000 points, and the limit is 256 (split it, or search with `tune`)",
        ),
    ],
    ids=["undefined", "cycle", "wrong-type", "unused", "twice", "no-list", "too-many"],
)
def test_a_mistake(text, expected):
    assert mistakes(spec(text)) == [expected]
