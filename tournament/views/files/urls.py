from django.urls import URLPattern, path

from tournament.views.files import downloads, imports, jobs

anywhere: list[URLPattern] = []
room = [
    path("<slug:what>.<slug:kind>", downloads.for_the_room, name="download"),
    path("jobs/<uuid:job_id>/", jobs.job_page, name="job"),
    path("jobs/<uuid:job_id>/download/", jobs.download, name="job-download"),
]
at_the_desk = [
    path("import/<slug:what>/", imports.import_list, name="import"),
    path("<slug:what>.<slug:kind>", downloads.for_the_desk, name="desk-download"),
]
