"""Says what a Python lacks, without importing any library. It must run on old Pythons too."""

import re
import sys


def release(text: str) -> "list[int]":
    return [int(part) for part in re.findall(r"\d+", text)[:3]]


def lacking(oldest: str, requirements: "list[str]") -> "list[str]":
    if list(sys.version_info[:3]) < release(oldest):
        return ["Python " + oldest + " or later"]
    from importlib import metadata

    missing = []
    for requirement in requirements:
        name, least = requirement.split(">=")
        try:
            if release(metadata.version(name)) < release(least.split(",")[0]):
                missing.append(requirement)
        except metadata.PackageNotFoundError:
            missing.append(requirement)
    return missing


if __name__ == "__main__":
    sys.exit(bool(lacking(sys.argv[1], sys.argv[2:])))
