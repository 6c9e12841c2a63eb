from django.urls import URLPattern

anywhere: list[URLPattern] = []
room: list[URLPattern] = []
at_the_desk: list[URLPattern] = []
