from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """`{{ form }}` and `{{ field.as_field_group }}` in the site's own markup."""

    form_template_name = "base/form.html"
    field_template_name = "base/field.html"
