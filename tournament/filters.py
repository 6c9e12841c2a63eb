"""What every template can use."""

from django import template

from scoring import format_points

register = template.Library()
register.filter("points", format_points)
