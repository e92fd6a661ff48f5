from simulation.engine import Request, run

SMALL = {"viewers": 40, "periods": 14}


def request(**fields):
    return Request.from_data(fields)


def simulate(**fields):
    return run(request(**fields))
