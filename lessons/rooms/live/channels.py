from uuid import UUID


def seat_channel(seat_id: int) -> str:
    return f"seat.{seat_id}"


def pair_channel(pair_id: int) -> str:
    return f"pair.{pair_id}"


def class_channel(room_id: UUID) -> str:
    return f"class.{room_id}"


def teachers_channel(room_id: UUID) -> str:
    return f"teachers.{room_id}"
