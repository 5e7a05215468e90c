"""The search behind Ambush's and Quicksand's bots. All of it is private.

The modules that `hatch_build.py` lists are compiled with mypyc where a C compiler exists, and run
as they are elsewhere. Both forms must agree, so no number in them may pass 63 bits.
"""
