"""The axioms that a theorem may rest on. All are declared by Coq's standard library."""

import re

_MODULES = {
    # The real numbers, and classical logic.
    "Coq.Reals.ClassicalDedekindReals": "sig_forall_dec sig_not_dec",
    "Coq.Logic.FunctionalExtensionality": "functional_extensionality_dep",
    "Coq.Logic.Classical_Prop": "classic",
    # The machine's 63-bit integers, and what their operations compute.
    "Coq.Numbers.Cyclic.Int63.PrimInt63": """
        int add addc addcarryc addmuldiv compare div diveucl diveucl_21 eqb head0 land leb lor lsl
        lsr ltb lxor mod mul mulc sub subc subcarryc tail0""",
    "Coq.Numbers.Cyclic.Int63.Uint63": """
        add_spec addc_def_spec addcarryc_def_spec addmuldiv_def_spec compare_def_spec div_spec
        diveucl_21_spec diveucl_def_spec eqb_correct eqb_refl head0_spec land_spec leb_spec lor_spec
        lsl_spec lsr_spec ltb_spec lxor_spec mod_spec mul_spec mulc_spec of_to_Z sub_spec
        subc_def_spec subcarryc_def_spec tail0_spec""",
}
# From the name that Coq prints, while no module is imported, to the full one.
ALLOWED = {
    f"{module.rpartition('.')[2]}.{name}": f"{module}.{name}"
    for module, names in _MODULES.items()
    for name in names.split()
}


def genuine() -> str:
    """Commands that fail if a short name means anything but the standard library's axiom."""
    tests = "".join(f"constr_eq (@{short}) (@{full}).\n" for short, full in ALLOWED.items())
    return f"Require {' '.join(_MODULES)}.\nGoal True.\n{tests}Abort.\n"


def assumptions(printed: str) -> list[str]:
    r"""The entries of `Print Assumptions`. Whatever is not an axiom's name is returned whole.

    So a guard check that was switched off, or a line in an unknown form, is never in ALLOWED.

    >>> assumptions("Axioms:\nA.b : False\nC.d\n  : nat\nf is assumed to be guarded.\n")
    ['A.b', 'C.d', 'f is assumed to be guarded.']
    """
    if printed.strip() == "Closed under the global context":
        return []
    heading, *entries = re.split(r"\n(?=\S)", printed.strip())
    if heading != "Axioms:" or not entries:
        return [" ".join(printed.split()) or "an empty list of assumptions"]
    entries = [" ".join(entry.split()) for entry in entries]
    return sorted(m[1] if (m := re.fullmatch(r"(\S+) : .+", e)) else e for e in entries)
