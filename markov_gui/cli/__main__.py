from markov_gui.cli import main

raise SystemExit(main())
