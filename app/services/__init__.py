"""The rules of the classroom. Pages, API and commands all go through these.

An answer's way   permissions, attempts, queue, grading, upkeep
A learner's desk  desks, drafts, bookmarks, practice
What is due when  assignments, timetable, sittings, pace, solutions, foreknowledge, times
Scores            scores, tries, pending, marking, overrides, regrades, changes
Grades            gradebook, scales, exports
The class's work  live, grid, results, polls, groups, timeline, differences
People            accounts, codes, classes, rosters, namesakes, previews, personal_data
Course and data   banks, reloading, restoring
Typed input       fields
"""
