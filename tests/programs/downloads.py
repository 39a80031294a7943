"""One class, written as each course site would."""

from tests.helpers import zipped

DATE = "2026-10-01-12-00-00"


def _receipt(name, user):
    return f"Name: {name} ({user})\r\nAssignment: Lab_1\r\n"


# The entry for a student's name, id, a file's number and its own name.
LAYOUTS = {
    "moodle": "{name}_{id}_assignsubmission_file/{own}",
    "moodle-old": "{name}_{id}_assignsubmission_file_/{own}",
    "moodle-flat": "{name}_{id}_assignsubmission_file_{own}",
    "moodle-blind": "参与者_{id}_assignsubmission_file/{own}",
    "canvas": "{lower}_{id}_{number}_{own}",
    "canvas-late": "{lower}_LATE_{id}_{number}_{own}",
    "canvas-anonymous": "anon_{id}_{number}_{own}",
    "canvas-anonymous-late": "LATE_anon_{id}_{number}_{own}",
    "blackboard": "Lab_1_{id}_attempt_" + DATE + "_{own}",
    "brightspace": "{id}-442356 - {name} - Dec 5, 2024 1149 AM - {own}",
    "brightspace-folders": "{id}-442356 - {name} - Dec 5, 2024 1149 AM/{own}",
    "plain": "{id}/{own}",
    "plain-zips": "",
}


def download(layout, students):
    """`students` has the files of each (name, id)."""
    entries = {}
    for (name, id), files in students.items():
        if layout == "plain-zips":
            entries[f"{id}.zip"] = zipped(files)
            continue
        if layout == "blackboard":
            entries[f"Lab_1_{id}_attempt_{DATE}.txt"] = _receipt(name, id)
        for own, content in files.items():
            fields = {"lower": name.replace(" ", "").lower(), "number": 9000 + len(entries)}
            entries[LAYOUTS[layout].format(name=name, id=id, own=own, **fields)] = content
    return entries
