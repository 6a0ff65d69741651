"""`smart-verify occupancy K N DELTA`: the sample size M of Lemma 15."""

from argparse import ArgumentParser, Namespace

from verify.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("k", metavar="K", help="the number of random cut points")
    parser.add_argument("N", metavar="N", help="the points wanted in every cell")
    parser.add_argument("delta", metavar="DELTA", help="the chance of failure, such as 1/20")


def execute(arguments: Namespace) -> Output:
    from verify.schedules.occupancy import occupancy

    result = occupancy(arguments.k, arguments.N, arguments.delta)
    data = {key: None if value is None else str(value) for key, value in vars(result).items()}
    text = (
        f"Lemma 15, for k = {result.k}, N = {result.N}, delta = {result.delta}\n"
        f"sufficient  M = {result.sufficient}  (under every law)\n"
        f"necessary   M = {result.necessary}  (under any law without atoms)\n"
        "paper       " + (f"M = {result.paper}" if result.paper else "none: its proof needs k >= 2")
    )
    return Output(text, data)
