from django.apps import AppConfig
from django.utils.module_loading import import_string


class CourseConfig(AppConfig):
    name = "lessons.course"

    def ready(self) -> None:
        # By name, because the path imports models, which do not exist before this call.
        import_string("lessons.course.path.register_steps")()
