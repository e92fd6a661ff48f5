import yaml


def test_the_schema_is_the_same_in_each_format_and_leaves_itself_out(client):
    as_yaml = client.get("/api/schema/")
    by_query = client.get("/api/schema/?format=json")
    by_header = client.get("/api/schema/", headers={"Accept": "application/json"})
    assert [answer["Content-Type"].split(";")[0] for answer in (as_yaml, by_query, by_header)] == [
        "application/vnd.oai.openapi",
        "application/vnd.oai.openapi+json",
        "application/json",
    ]
    assert yaml.safe_load(as_yaml.text) == by_query.json() == by_header.json()
    assert {path.split("/")[2] for path in by_query.json()["paths"]} == {"v1"}
