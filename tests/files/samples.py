"""Invented files in the shapes that the platforms and the Census Bureau use."""

import csv
import io
import json


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


NAMES = ["EndDate", "Status", "Finished", "ResponseId", "ExternalReference", "Q_TerminateFlag", "Q1"]
QUESTIONS = ["Enddatum", "Antworttyp", "Beendet", "Antwort-ID", "Referenz", "Flag", "Which party,\nif any?"]
IMPORTS = [json.dumps({"ImportId": name, "timeZone": "America/Chicago"}) for name in NAMES]
RESPONSES = [
    ["2027-01-14 09:00:00", "Survey Preview", "True", "R_1", "", "", "x"],
    ["2027-01-14 10:00:00", "IP Address", "False", "R_2", "08540", "", ""],
    ["2027-01-14 12:00:00", "IP Address", "True", "R_3", "08540", "", "NA"],
    ["2027-01-15 12:00:00", "0", "1", "R_4", "08540", "", "again"],
    ["2027-01-16 12:00:00", "Offline", "FALSE", "R_5", "10021", "", "None"],
    ["2027-01-17 12:00:00", "4", "TRUE", "R_6", "20500", "Screened", ""],
    ["2027-01-18 12:00:00", "12", "1", "R_7", "30301", "", "spam"],
    ["2027-01-19 12:00:00", "0", "1", "R_8", "40404", "", ""],
]
QUALTRICS = as_csv([NAMES, QUESTIONS, IMPORTS, *RESPONSES])
_OLD_NAMES = [name.replace("ExternalR", "ExternalDataR") for name in NAMES]
QUALTRICS_2016 = as_csv([_OLD_NAMES, _OLD_NAMES, [f"{{'ImportId': '{name}'}}" for name in NAMES], *RESPONSES])
_LEGACY_NAMES = (
    "ResponseID,ResponseSet,Name,ExternalDataReference,EmailAddress,IPAddress,Status,StartDate,EndDate,Finished"
)
QUALTRICS_LEGACY = as_csv(
    [
        [*(f"V{number}" for number in range(1, 11)), "Q_TerminateFlag", "Q1", ""],
        [*_LEGACY_NAMES.split(","), "Flag", "Which party?", ""],
        *([row[3], "Default", "", row[4], "", "", row[1], row[0], row[0], row[2], *row[5:], ""] for row in RESPONSES),
    ]
)
PROLIFIC = """Submission id,Participant id,Status,Completed at,Age
s1,a1,APPROVED,2027-02-01T12:10:00.000000Z,34
s2,a2,AWAITING REVIEW,2027-02-01T12:11:00.000000Z,51
s3,a3,RETURNED,,CONSENT_REVOKED
s4,a4,TIMED-OUT,,22
s5,a5,REJECTED,,22
s6,a6,SCREENED OUT,,22
s7,a7,ACTIVE,,22
"""
MTURK = """WorkerId,AssignmentStatus,SubmitTime,Answer.code,Approve,Reject
W1,Submitted,Mon Mar 01 09:05:00 PST 2027,007
W2,Rejected,Thu Jul 01 09:05:00 PDT 2027,008
"""
SURVEYMONKEY = """Respondent ID,End Date,Where do you live?,,Do you approve?
,,City,ZIP,Response
111,03/02/2027 02:05:00 PM,Trenton,08608,Yes
112,03/04/2027 09:00:00 AM,Dover,19901,
"""
PLAIN = "ID,Status,Date,Paid,income\n007,Complete,14/03/2027,$5.00,52000\n8, refused ,02/03/2027,,\n"

# B01001 with 1,000 men and 2,000 women in each of its 23 ages.
_AGES = (
    "Under 5,5 to 9,10 to 14,15 to 17,18 and 19,20,21,22 to 24,25 to 29,30 to 34,35 to 39,40 to 44,45 to 49,50 to 54,"
    "55 to 59,60 and 61,62 to 64,65 and 66,67 to 69,70 to 74,75 to 79,80 to 84,85"
)
_LABELS = [f"        {age} years" for age in _AGES.split(",")]
COUNTS = [69_000, 23_000, *[1000] * 23, 46_000, *[2000] * 23]
CODES = [f"B01001_{line:03}" for line in range(1, 50)]
WIDE_ROWS = [
    ["GEO_ID", "NAME", *(code + kind for code in CODES for kind in "EM")],
    ["Geography", "Geographic Area Name", *["Estimate!!Total:", "Margin of Error!!Total:"] * 49],
    ["0400000US09", "Connecticut", *(cell for count in COUNTS for cell in (str(count), "-555555555"))],
]
CENSUS_WIDE = as_csv(WIDE_ROWS)
CENSUS_API = json.dumps([WIDE_ROWS[0], WIDE_ROWS[2]])
CENSUS_TIDY = as_csv(
    [["GEOID", "NAME", "variable", "estimate", "moe"]]
    + [["09", "Connecticut", code, count, "NA"] for code, count in zip(CODES, COUNTS, strict=True)]
)
CENSUS_VIEW = as_csv(
    [["Label (Grouping)", "Connecticut!!Estimate", "Connecticut!!Margin of Error"]]
    + [
        [label, f"{count:,}", "±12"]
        for label, count in zip(["Total:", "    Male:", *_LABELS, "    Female:", *_LABELS], COUNTS, strict=True)
    ]
)
MARGINS = "variable,level,proportion\nsex,female,0.52\nsex,male,0.48\nage,18-39,0.4\nage,40+,0.6\n"
