"""Where the pinned file comes from: the facts that no count of it can give."""

REPOSITORY = "https://github.com/st-tech/zr-obp"
COMMIT = "8cbd5fa4558b7ad2ba4781546d6604e4cc3e07c4"
PATH = "obd/random/all/all.csv"
LINK = f"{REPOSITORY}/blob/{COMMIT}/{PATH}"
SHA256 = "7168295b6e0a9eabcf3392320a5dd434e542b68e705d5cd9491499af589812f1"
OWNER = "ZOZO Inc."
AUTHORS = "Saito; Aihara; Matsutani; Narita"
PAPER = "https://arxiv.org/abs/2008.07146"

PROVENANCE = {
    "repository": REPOSITORY,
    "commit": COMMIT,
    "path": PATH,
    "owner": OWNER,
    "authors": AUTHORS,
    "paper": PAPER,
    "reported_licence": "CC BY 4.0",
    "licence_confirmed": False,
    "made_with": "feedloop check_log FILE --format aggregate",
}
