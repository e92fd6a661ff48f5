"""The API's shapes, for its OpenAPI schema. The engine checks what comes in."""

from rest_framework import serializers

from simulation.engine import KNOBS, RULES, Knob
from simulation.models import Status


def _knob_field(knob: Knob) -> serializers.Field:
    if knob.kind is bool:
        return serializers.BooleanField(default=bool(knob.default), help_text=knob.help)
    field: type = serializers.IntegerField if knob.kind is int else serializers.FloatField
    return field(default=knob.default, min_value=knob.minimum, max_value=knob.maximum, help_text=knob.help)


class AxisSerializer(serializers.Serializer):
    knob = serializers.ChoiceField([name for name, knob in KNOBS.items() if knob.sweepable])
    values = serializers.ListField(child=serializers.FloatField(), min_length=2)


class RunSettingsSerializer(serializers.Serializer):
    policies = serializers.ListField(
        child=serializers.ChoiceField(list(RULES)),
        required=False,
        min_length=1,
        help_text="Each rule is compared with the first. Default: narrow and wide.",
    )
    sweep = AxisSerializer(many=True, required=False, help_text="One or two knobs to vary.")

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: _knob_field(knob) for name, knob in KNOBS.items()} | super().get_fields()


class RunSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(Status.values)
    progress = serializers.FloatField(min_value=0, max_value=1)
    worlds_done = serializers.IntegerField()
    worlds_total = serializers.IntegerField()
    configuration = RunSettingsSerializer()
    engine_version = serializers.CharField()
    command = serializers.CharField(help_text="Gives the same result on the command line.")
    url = serializers.URLField(help_text="The permanent, public page.")


class RunWithResultSerializer(RunSerializer):
    result = serializers.DictField(
        allow_null=True, help_text="Once done: as `feedloop simulate --format json`."
    )
    partial_result = serializers.DictField(
        allow_null=True, help_text="Until then: the same for the worlds so far."
    )


class EstimateSerializer(serializers.Serializer):
    seconds = serializers.FloatField(help_text="Estimated time on one core.")
    charge = serializers.FloatField(help_text="What it would take from your quota: 0 for a stored run.")
    allowed = serializers.BooleanField()
    detail = serializers.CharField(allow_null=True, help_text="Why not.")
    worlds_that_fit = serializers.IntegerField(allow_null=True)
