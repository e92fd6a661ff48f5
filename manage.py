#!/usr/bin/env python
from feedloop_site.cli import main

if __name__ == "__main__":
    main()
