from django.urls import URLPattern, path

from tournament.views.files import downloads, imports

anywhere: list[URLPattern] = []
room = [path("<slug:what>.<slug:kind>", downloads.for_the_room, name="download")]
at_the_desk = [
    path("import/<slug:what>/", imports.import_list, name="import"),
    path("<slug:what>.<slug:kind>", downloads.for_the_desk, name="desk-download"),
]
