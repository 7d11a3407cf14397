"""A Landlock ruleset that is built once, and that each fork then binds itself to."""

import os
from collections.abc import Mapping
from pathlib import Path

import py_landlock
from py_landlock import AccessFs, PathBeneathAttr, RulesetAttr, RulesetFd, abi

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE = (
    AccessFs.WRITE_FILE
    | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.MAKE_SYM
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
)


def create_ruleset(allowed: Mapping[Path, AccessFs]) -> RulesetFd:
    """It denies all else that this kernel's Landlock can. seccomp covers the rest."""
    version = py_landlock.get_abi_version()
    handled = abi.get_supported_fs(version)
    ruleset = py_landlock.create_ruleset(
        RulesetAttr(
            handled_access_fs=handled,
            handled_access_net=abi.get_supported_net(version),
            scoped=abi.get_supported_scope(version),
        )
    )
    for path, access in allowed.items():
        place = os.open(path, os.O_PATH)
        try:
            rule = PathBeneathAttr(allowed_access=access & handled, parent_fd=place)
            py_landlock.add_rule(ruleset, rule)
        finally:
            os.close(place)
    return ruleset
