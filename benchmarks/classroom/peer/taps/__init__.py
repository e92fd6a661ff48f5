from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, ExtraModel, Page, models


class C(BaseConstants):
    NAME_IN_URL = "taps"
    PLAYERS_PER_GROUP = 2
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    length = models.IntegerField(initial=0)


class Player(BasePlayer):
    pass


class Tap(ExtraModel):
    group = models.Link(Group)
    key = models.StringField()
    phone = models.StringField()
    move = models.StringField()


class Play(Page):
    @staticmethod
    def live_method(player: Player, tap: dict[str, str]) -> dict[int, dict[str, str]]:
        Tap.create(group=player.group, key=tap["key"], phone=tap["phone"], move=tap["move"])
        player.group.length += 1
        return {0: tap}


page_sequence = [Play]
