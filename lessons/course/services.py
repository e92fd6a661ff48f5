"""Moving along the path, answering, starting a run of the lab, and raising a hand."""

from collections import defaultdict

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.course.models import Answer, Completion, Place
from lessons.course.path import POSITION, QUESTIONS, STEP_OF, STEPS, step_after
from lessons.course.progress import Progress, read_own_pair, read_room
from lessons.course.steps import Step
from lessons.lab import route
from lessons.rooms.devices import seats_on_device
from lessons.rooms.live.notices import notify_pair, notify_seat, notify_teachers
from lessons.rooms.models import Room, Seat
from lessons.rooms.pacing import check_may_work, check_seated
from lessons.rooms.pairs import lock_pair


@transaction.atomic
def go_to(*, seat: Seat, step: str, part: int = 0) -> None:
    """Move this student's device. To the very next step, the partners who are through come along.

    The target is named, never "the next", so a repeated or simultaneous request moves nobody twice.
    """
    target = STEPS.get(step)
    if not target or not 0 <= part <= target.last_part:
        raise Refusal(_("The lesson has no such step, or the step has no such part."), code="invalid")
    check_may_work(seat, step)
    pair = _lock_pair(seat)
    own = pair[seat.pk]
    held = {student.device for student in pair.values() if student.step != own.step or not student.is_through}
    is_next = target is step_after(seat.room, own.step)
    movers = [s for s in pair.values() if s.device == own.device or (is_next and s.device not in held)]
    if POSITION[step] > POSITION[own.step.slug]:
        _complete([s for s in movers if s.is_through or (s.step.questions and s.has_answered)], own.step)
    seen_by_others = own.step, own.is_through
    _move(movers, target, part)
    if (own.step, own.is_through) != seen_by_others:
        _tell_others(pair, own, "place")


@transaction.atomic
def answer_question(*, seat: Seat, question: str, option: str) -> Answer:
    """Keep the first and the latest answer, and put the student where the question leads."""
    asked = QUESTIONS.get(question)
    if not asked:
        raise Refusal(_("The lesson has no such question."), status=404, code="not_found")
    if option not in [offered.key for offered in asked.options]:
        raise Refusal(_("Choose one of the answers first."), code="invalid")
    step = STEP_OF[question]
    check_may_work(seat, step.slug)
    pair = _lock_pair(seat)
    own, now = pair[seat.pk], timezone.now()
    if not (answer := own.answers.get(question)):
        answer = own.answers[question] = Answer.objects.create(
            seat=seat, question=question, first=option, first_at=now, latest=option, latest_at=now
        )
    elif answer.latest != option:
        answer.latest, answer.latest_at, answer.tries = option, now, answer.tries + 1
        answer.save(update_fields=["latest", "latest_at", "tries"])
    # A prediction leads on to its test; any other answer stays to show its feedback.
    part = step.asked_in[question] + asked.is_prediction
    topic = "answer" if own.step is step else "place"
    _move([student for student in pair.values() if student.device == own.device], step, part)
    _tell_others(pair, own, topic)
    return answer


@transaction.atomic
def run_experiment(*, seat: Seat, step: str, part: int) -> None:
    """Start the run that this part draws, for the whole pair, and put the student at that part."""
    go_to(seat=seat, step=step, part=part)
    parts = STEPS[step].parts
    if not parts or not parts[part].run:
        raise Refusal(_("There is nothing to run here."), code="invalid")
    route.start(seat=seat, name=parts[part].run, step=step)


@transaction.atomic
def finish_step(*, seat: Seat, step: str) -> None:
    """Mark a step that has a page of its own as done, for the students at this device."""
    pair = _lock_pair(seat)
    _complete([student for student in pair.values() if student.device == pair[seat.pk].device], STEPS[step])
    notify_pair(seat.pair, "place")


@transaction.atomic
def set_hand(*, seat: Seat, raised: bool) -> None:
    """Works in a paused class too. Raising a raised hand keeps its place in the queue."""
    check_seated(seat)
    if raised and (not seat.room or seat.room.archived_at):
        raise Refusal(_("A hand can be raised only in a class that is under way."), code="no_class")
    changed = Seat.objects.filter(pk=seat.pk, hand_raised_at__isnull=raised)
    if changed.update(hand_raised_at=timezone.now() if raised else None):
        notify_seat(seat, "hand")


def keep_steered_places(*, room: Room) -> None:
    """Before the pacing changes: whoever it has brought forward stays there, and does not fall back."""
    brought_forward = defaultdict(list)
    for student in read_room(room).values():
        place = getattr(student.seat, "place", None)
        if POSITION[student.step.slug] > POSITION.get(place.step if place else "", 0):
            brought_forward[student.step, student.part].append(student)
    for (step, part), students in brought_forward.items():
        _move(students, step, part)


def find_at_screen(*, seat: Seat, student: object) -> Seat:
    """The seat with this id at the seat's device, whose token acts for everybody there."""
    if not student or str(student) == str(seat.pk):
        return seat
    for guest in seats_on_device(seat):
        if str(guest.pk) == str(student):
            return guest
    raise Refusal(_("That student is not at this device."), status=404, code="not_found")


def _lock_pair(seat: Seat) -> dict[int, Progress]:
    # The lock orders two partners' requests, so that each sees where the other has gone.
    lock_pair(seat.pair_id)
    return read_own_pair(seat)


def _move(students: list[Progress], step: Step, part: int) -> None:
    now = timezone.now()
    for student in students:
        if student.step != step or student.is_steered:
            student.arrived_at = now
        student.step, student.part = step, part
    Place.objects.bulk_create(
        [Place(seat_id=s.seat.pk, step=step.slug, part=part, arrived_at=s.arrived_at) for s in students],
        update_conflicts=True,
        unique_fields=["seat"],
        update_fields=["step", "part", "arrived_at"],
    )
    # A step of one screen with no question would be done on arrival: it counts when it is left.
    if step.last_part or step.questions:
        _complete([student for student in students if student.is_through], step)


def _complete(students: list[Progress], step: Step) -> None:
    rows = [
        Completion(seat=student.seat, step=step.slug, started_at=student.arrived_at) for student in students
    ]
    Completion.objects.bulk_create(rows, ignore_conflicts=True)


def _tell_others(pair: dict[int, Progress], own: Progress, topic: str) -> None:
    """The student's own screen has the news in the answer to its request."""
    others = [s.seat for s in pair.values() if s.device != own.device and not s.seat.host_id]
    for other in others:
        notify_seat(other, topic)
    if own.seat.room_id and not others:
        notify_teachers(own.seat.room_id, topic)
