// Generated from the server's schemas by ./dev types. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Automaton */
        Automaton: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /** Start */
            start: string;
            /** Ends */
            ends: string[];
            /**
             * Private
             * @description Whether its steps are secret until the game is over.
             */
            private: boolean;
            /** Parent */
            parent: string | null;
            /**
             * Runs In
             * @description The states of its parent in which it runs.
             */
            runs_in: string[];
            /**
             * Role
             * @enum {string}
             */
            role: "rules" | "controller";
            /** States */
            states: components["schemas"]["State"][];
            /** Events */
            events: components["schemas"]["Term"][];
            /** Inputs */
            inputs: components["schemas"]["Term"][];
            /** Actions */
            actions: components["schemas"]["Term"][];
            /** Rows */
            rows: components["schemas"]["Row"][];
            /**
             * Source
             * @description The file that holds its table.
             */
            source: string;
        };
        /** Bar */
        Bar: {
            /** Label */
            label: string;
            /**
             * Share
             * @description Its length, from 0 to 1.
             */
            share: number;
            /**
             * Text
             * @description Its value as a reader should see it.
             */
            text: string;
        };
        /** Bars */
        Bars: {
            /**
             * Kind
             * @constant
             */
            kind: "bars";
            /** Caption */
            caption: string;
            /** Bars */
            bars: components["schemas"]["Bar"][];
        };
        /**
         * BestScore
         * @description The best score under one set of rules.
         */
        BestScore: {
            /** Rules */
            rules: string;
            /** Score */
            score: number;
            /**
             * When
             * @description Seconds since 1970.
             */
            when: number;
            /**
             * Id
             * @description The game's table.
             */
            id: string | null;
        };
        /**
         * Blank
         * @description One part of the next entry. An entry is its blanks' values, joined by spaces.
         */
        Blank: {
            /** Value */
            value: string;
            /** Label */
            label: string;
            /**
             * Choices
             * @description Null if the value is typed.
             */
            choices: components["schemas"]["Choice"][] | null;
        };
        /** Cell */
        Cell: {
            /**
             * Share
             * @description A chance, from 0 to 1.
             */
            share: number;
            /**
             * Text
             * @description At most three columns wide.
             */
            text: string;
            /**
             * Move
             * @description What choosing the cell would mean, if anything.
             */
            move: string | null;
            /**
             * Said
             * @description That move for the reader, who could also type it so.
             */
            said?: string;
        };
        /** Choice */
        Choice: {
            /** Value */
            value: string;
            /** Label */
            label: string;
        };
        /** Clock */
        Clock: {
            /**
             * Seconds
             * @description For each move.
             */
            seconds: number;
            /**
             * Left
             * @description The caller's if to move, else the mover's. Null if stopped.
             */
            left: number | null;
        };
        /** Command */
        Command: {
            /** Command */
            command: string;
        };
        /** Conclusion */
        Conclusion: {
            /**
             * News
             * @description The last move's news, with both players named.
             */
            news: string[];
            /**
             * Stand Ins
             * @description Sentences on how many moves stand-ins made.
             */
            stand_ins: string[];
        };
        /** Condition */
        Condition: {
            /** Input */
            input: string;
            /** Value */
            value: boolean;
        };
        /**
         * Design
         * @description A game's automata, the outermost first.
         */
        Design: {
            /** Game */
            game: string;
            /** Title */
            title: string;
            /** Automata */
            automata: components["schemas"]["Automaton"][];
        };
        /**
         * Ending
         * @description How a game was cut short.
         */
        Ending: {
            /**
             * How
             * @enum {string}
             */
            how: "resign" | "timeout" | "forfeit" | "abandoned";
            /**
             * Seat
             * @description The seat that lost by it. Null for a tie.
             */
            seat: (0 | 1) | null;
        };
        /** Film */
        Film: {
            /**
             * Values
             * @description For the viewer of this version. Its shape may change.
             */
            values: unknown[];
        };
        /** FinishedTable */
        FinishedTable: {
            /** Id */
            id: string;
            /** Game */
            game: string;
            /** Preset */
            preset: string | null;
            /**
             * Players
             * @description By seat; null while a seat is free.
             */
            players: (components["schemas"]["Occupant"] | null)[];
            /**
             * Seat
             * @description The caller's seat; null for a spectator.
             */
            seat: (0 | 1) | null;
            /**
             * To Move
             * @description Empty until both seats are taken, and at the end.
             */
            to_move: (0 | 1)[];
            /**
             * Counts
             * @description Whether the game, as it stands, is in the caller's progress.
             */
            counts: boolean;
            /**
             * Updated
             * Format: date-time
             */
            updated: string;
            result: components["schemas"]["Result"];
            ending: components["schemas"]["Ending"] | null;
        };
        /**
         * Game
         * @description A game, with the form for its options.
         */
        Game: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Blurb */
            blurb: string;
            /**
             * Seats
             * @description A label for each seat.
             */
            seats: string[];
            /**
             * Roles
             * @description Other labels for the seats, under certain options.
             */
            roles: components["schemas"]["Roles"][];
            /**
             * Coach
             * @description Whether it has hints, reviews and help on paper.
             */
            coach: boolean;
            /**
             * Score
             * @description What the scores count.
             */
            score: string;
            /** Agents */
            agents: components["schemas"]["Labelled"][];
            /** Default Agent */
            default_agent: string;
            /** Options */
            options: components["schemas"]["Option"][];
            /** Presets */
            presets: components["schemas"]["Preset"][];
        };
        /**
         * GameProgress
         * @description A player's progress at one game.
         */
        GameProgress: {
            /** Won */
            won: number;
            /** Tied */
            tied: number;
            /** Lost */
            lost: number;
            /** Game */
            game: string;
            /** Title */
            title: string;
            scale: components["schemas"]["Scale"];
            /**
             * Score
             * @description What a score counts.
             */
            score: string;
            /** Levels */
            levels: components["schemas"]["Level"][];
            /** Best */
            best: components["schemas"]["BestScore"][];
            /**
             * History
             * @description The earliest game first.
             */
            history: components["schemas"]["PastGame"][];
            /**
             * Next Level
             * @description An agent to try next.
             */
            next_level: string | null;
        };
        /**
         * GradedMove
         * @description A move, judged by what its player could know.
         */
        GradedMove: {
            /**
             * Step
             * @description The move's number, from 1.
             */
            step: number;
            /**
             * Seat
             * @enum {integer}
             */
            seat: 0 | 1;
            /**
             * Move
             * @description In the game's notation.
             */
            move: string;
            /**
             * Said
             * @description The move in words.
             */
            said: string;
            /**
             * Best
             * @description The best move.
             */
            best: string | null;
            /**
             * Loss
             * @description What it cost. Null where nothing can be judged.
             */
            loss: number | null;
            /**
             * Exact
             * @description False for an estimate.
             */
            exact: boolean;
            /** Why */
            why: string;
            /**
             * Standing
             * @description How its player stood before it.
             */
            standing: number | null;
            /** Picture */
            picture: components["schemas"]["Bars"] | components["schemas"]["Grid"] | null;
            /** Best Said */
            best_said: string | null;
            /** Loss Text */
            loss_text: string | null;
            /** Grade */
            grade: ("best" | "good" | "inaccuracy" | "mistake" | "blunder") | null;
            /** Grade Text */
            grade_text: string | null;
            /**
             * Luck
             * @description How much better it turned out than could be expected.
             */
            luck: number | null;
            /** Luck Text */
            luck_text: string | null;
        };
        /** Grid */
        Grid: {
            /**
             * Kind
             * @constant
             */
            kind: "grid";
            /** Caption */
            caption: string;
            /** Columns */
            columns: string[];
            /** Rows */
            rows: string[];
            /** Cells */
            cells: components["schemas"]["Cell"][][];
        };
        /** Health */
        Health: {
            /**
             * Status
             * @constant
             */
            status: "ok";
        };
        /** Hint */
        Hint: {
            /**
             * Nudge
             * @description What to think about.
             */
            nudge: string;
            /**
             * Reason
             * @description The facts that decide.
             */
            reason: string;
            /** Picture */
            picture: components["schemas"]["Bars"] | components["schemas"]["Grid"] | null;
            /**
             * Move
             * @description In the game's notation.
             */
            move: string;
            /**
             * Exact
             * @description False for an estimate.
             */
            exact: boolean;
            /**
             * Said
             * @description The move in words.
             */
            said: string;
        };
        /** Invitation */
        Invitation: {
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /**
             * Clock
             * @description Seconds for each move.
             */
            clock: number | null;
            /** Private */
            private: boolean;
            /**
             * Host
             * @description The name of the player who is waiting.
             */
            host: string;
            /**
             * Seat
             * @description The free seat.
             * @enum {integer}
             */
            seat: 0 | 1;
            /**
             * Roles
             * @description A label for each seat, under these options.
             */
            roles: string[];
            /** Hints */
            hints: boolean;
        };
        /** KeptUpload */
        KeptUpload: {
            /** Id */
            id: string;
            /**
             * File
             * @description Its name, or empty if none was given.
             */
            file: string;
            /**
             * Expires
             * Format: date-time
             * @description Each new table with the list puts this off.
             */
            expires: string;
        };
        /** Labelled */
        Labelled: {
            /** Name */
            name: string;
            /** Label */
            label: string;
        };
        /**
         * Level
         * @description The results against one built-in agent, or against people if `agent` is null.
         */
        Level: {
            /** Won */
            won: number;
            /** Tied */
            tied: number;
            /** Lost */
            lost: number;
            /** Agent */
            agent: string | null;
        };
        /**
         * Line
         * @description A line of the log. A key that does not apply to it is null.
         */
        Line: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "phase" | "event" | "objects" | "automata" | "inputs" | "actions";
            /** Text */
            text: string;
            /** Depth */
            depth: number;
            /** Automaton */
            automaton: string | null;
            /**
             * Id
             * @description Of an event, an input or an action.
             */
            id: string | null;
            /**
             * Value
             * @description An input's value.
             */
            value: boolean | null;
            /**
             * Row
             * @description A transition's index in its automaton's `rows`.
             */
            row: number | null;
            /**
             * Source
             * @description The state that a transition leaves.
             */
            source: string | null;
            /** State */
            state: string | null;
        };
        /** ListedTable */
        ListedTable: {
            /** Id */
            id: string;
            /** Game */
            game: string;
            /** Preset */
            preset: string | null;
            /**
             * Players
             * @description By seat; null while a seat is free.
             */
            players: (components["schemas"]["Occupant"] | null)[];
            /**
             * Seat
             * @description The caller's seat; null for a spectator.
             */
            seat: (0 | 1) | null;
            /**
             * To Move
             * @description Empty until both seats are taken, and at the end.
             */
            to_move: (0 | 1)[];
            /**
             * Counts
             * @description Whether the game, as it stands, is in the caller's progress.
             */
            counts: boolean;
            /**
             * Updated
             * Format: date-time
             */
            updated: string;
        };
        /** LobbyTable */
        LobbyTable: {
            /** Id */
            id: string;
            /** Game */
            game: string;
            /** Preset */
            preset: string | null;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /**
             * Clock
             * @description Seconds for each move.
             */
            clock: number | null;
            /**
             * Hints
             * @description Whether the players may ask for hints.
             */
            hints: boolean;
            /**
             * Players
             * @description By seat; null for a free seat.
             */
            players: (components["schemas"]["Occupant"] | null)[];
            /**
             * Created
             * Format: date-time
             */
            created: string;
        };
        /** LobbyTables */
        LobbyTables: {
            /** Tables */
            tables: components["schemas"]["LobbyTable"][];
        };
        /** Log */
        Log: {
            /**
             * Open
             * @description True once the game is over: then earlier steps hide nothing.
             */
            open: boolean;
            /**
             * From
             * @description The number of the first step in this reply.
             */
            from: number;
            /** Steps */
            steps: components["schemas"]["Step"][];
        };
        /** Me */
        Me: {
            /** Name */
            name: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
        };
        /** Messages */
        Messages: {
            /** Language */
            language: string;
            /**
             * Languages
             * @description Each language's own name, by its code.
             */
            languages: {
                [key: string]: string;
            };
            /** Messages */
            messages: {
                [key: string]: string | {
                    [key: string]: string;
                };
            };
        };
        /** Move */
        Move: {
            /** Move */
            move: string;
            /**
             * Turn
             * @description The `turn` of the table that this move answers.
             */
            turn: number;
        };
        /** NewGuest */
        NewGuest: {
            /** Name */
            name: string;
        };
        /** NewTable */
        NewTable: {
            /** Game */
            game: string;
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /**
             * Opponent
             * @description `human`, or the name of a built-in agent.
             * @default human
             */
            opponent?: string;
            /**
             * Seat
             * @default 0
             * @enum {integer}
             */
            seat?: 0 | 1;
            /**
             * Private
             * @default false
             */
            private?: boolean;
            /**
             * Clock
             * @description Seconds for each move.
             */
            clock?: number | null;
            /**
             * Hints
             * @description Whether hints are allowed between two people.
             * @default false
             */
            hints?: boolean;
        };
        /** NextLevel */
        NextLevel: {
            /** Agent */
            agent: string | null;
        };
        /** Occupant */
        Occupant: {
            /** Name */
            name: string;
            /**
             * Agent
             * @description Null for a person.
             */
            agent: string | null;
            /**
             * Stand In
             * @description The agent that is playing for this person.
             */
            stand_in: string | null;
        };
        /**
         * Option
         * @description A field of the form for a game's options. Its kind decides which limits it has.
         */
        Option: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "number" | "numbers" | "switch" | "choice" | "sheet";
            /** Default */
            default: unknown;
            /** Low */
            low?: number;
            /** High */
            high?: number;
            /** Choices */
            choices?: components["schemas"]["Labelled"][];
            /**
             * Columns
             * @description The columns that a spreadsheet must have.
             */
            columns?: string[];
        };
        /**
         * Page
         * @description Where a game played elsewhere stands.
         */
        Page: {
            /**
             * Lines
             * @description Each entry, in words.
             */
            lines: string[];
            /**
             * Summary
             * @description Where things stand, or what is wrong.
             */
            summary: string;
            /**
             * Blanks
             * @description The parts of the next entry.
             */
            blanks: components["schemas"]["Blank"][];
            hint: components["schemas"]["Hint"] | null;
            /**
             * Conflict
             * @description The indexes of entries that cannot all be true.
             */
            conflict: number[];
            /** Solved */
            solved: boolean;
            /**
             * Help
             * @description Sentences on what to enter.
             */
            help: string[];
            /**
             * Settings
             * @description The settings that may be sent.
             */
            settings: components["schemas"]["Labelled"][];
        };
        /** Paper */
        Paper: {
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /**
             * Entries
             * @default []
             */
            entries?: string[];
            /**
             * Settings
             * @default []
             */
            settings?: string[];
        };
        /** PasswordChange */
        PasswordChange: {
            /** Old */
            old: string;
            /** New */
            new: string;
        };
        /**
         * PastGame
         * @description A finished game, from one player's side.
         */
        PastGame: {
            /**
             * Id
             * @description The game's table.
             */
            id: string | null;
            /**
             * When
             * @description Seconds since 1970.
             */
            when: number;
            /**
             * Agent
             * @description The opponent. Null for a person.
             */
            agent: string | null;
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "won" | "tied" | "lost";
            /**
             * Loss
             * @description The mean for a move.
             */
            loss: number | null;
            /** Loss Text */
            loss_text: string | null;
        };
        /**
         * Position
         * @description What a player was asked before a move.
         */
        Position: {
            /**
             * Seat
             * @enum {integer}
             */
            seat: 0 | 1;
            /** Legal */
            legal: string[] | null;
            /** Prompt */
            prompt: string | null;
        };
        /** Preset */
        Preset: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
        };
        /** Progress */
        Progress: {
            /** Games */
            games: components["schemas"]["GameProgress"][];
            /**
             * Pending
             * @description Finished games that are still being worked out.
             */
            pending: number;
        };
        /** Refusal */
        Refusal: {
            /** Detail */
            detail: string;
        };
        /** Result */
        Result: {
            /**
             * Winner
             * @description Null for a tie.
             */
            winner: (0 | 1) | null;
            /**
             * Scores
             * @description By seat.
             */
            scores: number[];
        };
        /** Review */
        Review: {
            /** Game */
            game: string;
            /** Players */
            players: string[];
            scale: components["schemas"]["Scale"];
            /** Moves */
            moves: components["schemas"]["GradedMove"][];
            /**
             * Moments
             * @description By seat: up to three faults in `moves`, worst first.
             */
            moments: number[][];
            /**
             * Seats
             * @description By seat.
             */
            seats: components["schemas"]["SeatSummary"][];
        };
        /** Roles */
        Roles: {
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Seats */
            seats: string[];
        };
        /** Row */
        Row: {
            /** Index */
            index: number;
            /** From */
            from: string[];
            /** Event */
            event: string;
            /** When */
            when: components["schemas"]["Condition"][];
            /** Do */
            do: string[];
            /** To */
            to: string;
            /** Order */
            order: number | null;
        };
        /** Rules */
        Rules: {
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
        };
        /** RulesInWords */
        RulesInWords: {
            /**
             * Options
             * @description Every option, written out.
             */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /**
             * Rules
             * @description Paragraphs.
             */
            rules: string[];
        };
        /**
         * Scale
         * @description What a game's losses and standings are measured in.
         */
        Scale: {
            /**
             * Unit
             * @description The unit of losses and luck.
             */
            unit: string;
            /**
             * Standing
             * @description What a move's `standing` means.
             */
            standing: string;
            /**
             * Percent
             * @description Whether losses and luck are chances.
             */
            percent: boolean;
            /**
             * Standing Percent
             * @description Whether a standing is a chance.
             */
            standing_percent: boolean;
        };
        /** SeatSummary */
        SeatSummary: {
            /**
             * Judged
             * @description How many moves were judged.
             */
            judged: number;
            /**
             * Loss
             * @description The sum over those moves.
             */
            loss: number;
            /** Mean Loss */
            mean_loss: number | null;
            /** Luck */
            luck: number;
            /** Exact */
            exact: boolean;
            /** Summary */
            summary: string;
        };
        /** Session */
        Session: {
            /** Name */
            name: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Token */
            token: string;
        };
        /** Share */
        Share: {
            /**
             * Url
             * @description The table's link, as others must type it.
             */
            url: string;
            /**
             * Local Only
             * @description Whether the link works only on the server's machine.
             */
            local_only: boolean;
            /**
             * Qr
             * @description The link's QR code, without a margin. `1` is a dark module.
             */
            qr: string[];
        };
        /** SignIn */
        SignIn: {
            /** Student Id */
            student_id: string;
            /** Password */
            password: string;
        };
        /** StandIn */
        StandIn: {
            /**
             * Agent
             * @description A built-in agent, or null to take the seat back.
             */
            agent: string | null;
        };
        /** State */
        State: {
            /** Id */
            id: string;
            /** Label */
            label: string;
            /**
             * Waits
             * @description Whether the automaton waits here for an event.
             */
            waits: boolean;
            /**
             * Nests
             * @description The automaton that runs inside this state.
             */
            nests: string | null;
            /** Ignores */
            ignores: string[];
        };
        /**
         * Step
         * @description One event from the match's queue, or one run of a seat's editor or agent.
         */
        Step: {
            /**
             * Move
             * @description The table's `step` once this is done.
             */
            move: number;
            /** Title */
            title: string;
            /**
             * States
             * @description The state of each running automaton of the rules.
             */
            states: {
                [key: string]: string;
            };
            /** Lines */
            lines: components["schemas"]["Line"][];
        };
        /**
         * Table
         * @description A table as the caller may see it. Every sentence is in the caller's language.
         */
        Table: {
            /** Id */
            id: string;
            /** Game */
            game: string;
            /** Preset */
            preset: string | null;
            /**
             * Players
             * @description By seat; null while a seat is free.
             */
            players: (components["schemas"]["Occupant"] | null)[];
            /**
             * Seat
             * @description The caller's seat; null for a spectator.
             */
            seat: (0 | 1) | null;
            /**
             * To Move
             * @description Empty until both seats are taken, and at the end.
             */
            to_move: (0 | 1)[];
            /**
             * Counts
             * @description Whether the game, as it stands, is in the caller's progress.
             */
            counts: boolean;
            /**
             * Options
             * @description Every option, written out.
             */
            options: {
                [key: string]: unknown;
            };
            /**
             * Turn
             * @description How many moves the caller's seat has made.
             */
            turn: number;
            /**
             * Step
             * @description Grows by one with each move of either seat, and an ending.
             */
            step: number;
            /**
             * View
             * @description What the caller's seat knows, or what both seats know.
             */
            view: {
                [key: string]: unknown;
            };
            /**
             * Legal
             * @description Empty when not to move. Null if too many to list.
             */
            legal: string[] | null;
            result: components["schemas"]["Result"] | null;
            ending: components["schemas"]["Ending"] | null;
            /**
             * News
             * @description What the latest move did.
             */
            news: string[];
            /**
             * Prompt
             * @description What the caller is asked, when to move.
             */
            prompt: string | null;
            /**
             * Secret
             * @description Whether the other player must look away.
             */
            secret: boolean;
            /**
             * Draft
             * @description The editor, while a move is built in it.
             */
            draft: {
                [key: string]: unknown;
            } | null;
            /**
             * Book
             * @description A page for each of the caller's discoveries.
             */
            book: {
                [key: string]: unknown;
            }[];
            /**
             * Next
             * @description The id of the table that `rematch` or `again` opened.
             */
            next: string | null;
            /** Private */
            private: boolean;
            /**
             * Roles
             * @description A label for each seat, under these options.
             */
            roles: string[];
            clock: components["schemas"]["Clock"] | null;
            /**
             * May Join
             * @description Whether the caller may take the free seat.
             */
            may_join: boolean;
            /**
             * Rematch
             * @description The seat that has offered `next` to the other.
             */
            rematch: (0 | 1) | null;
            /**
             * Preparing
             * @description Whether the expert must get ready before it moves.
             */
            preparing: boolean;
            /**
             * Hints
             * @description Whether the caller may ask for hints at this table.
             */
            hints: boolean;
            /**
             * Stand Ins
             * @description The agents that the caller may hand over to.
             */
            stand_ins: string[];
            /** @description Null until the game is over. */
            conclusion: components["schemas"]["Conclusion"] | null;
        };
        /** TableHint */
        TableHint: {
            /**
             * Nudge
             * @description What to think about.
             */
            nudge: string;
            /**
             * Reason
             * @description The facts that decide.
             */
            reason: string;
            /** Picture */
            picture: components["schemas"]["Bars"] | components["schemas"]["Grid"] | null;
            /**
             * Move
             * @description In the game's notation.
             */
            move: string;
            /**
             * Exact
             * @description False for an estimate.
             */
            exact: boolean;
            /**
             * Said
             * @description The move in words.
             */
            said: string;
            /**
             * Turn
             * @description The `turn` that the move answers.
             */
            turn: number;
        };
        /** Tables */
        Tables: {
            /** Tables */
            tables: (components["schemas"]["FinishedTable"] | components["schemas"]["ListedTable"])[];
        };
        /**
         * Term
         * @description An event, an input or an action.
         */
        Term: {
            /** Id */
            id: string;
            /** Says */
            says: string;
            /** Peer */
            peer: string;
        };
        /** Token */
        Token: {
            /** Token */
            token: string;
        };
        /** Upload */
        Upload: {
            /**
             * Id
             * @description The option's value, for any table on this server.
             */
            id: string;
            /**
             * Remarks
             * @description Sentences on what was read.
             */
            remarks: string[];
        };
        /** Uploads */
        Uploads: {
            /** Uploads */
            uploads: components["schemas"]["KeptUpload"][];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Automaton = components['schemas']['Automaton'];
export type Bar = components['schemas']['Bar'];
export type Bars = components['schemas']['Bars'];
export type BestScore = components['schemas']['BestScore'];
export type Blank = components['schemas']['Blank'];
export type Cell = components['schemas']['Cell'];
export type Choice = components['schemas']['Choice'];
export type Clock = components['schemas']['Clock'];
export type Command = components['schemas']['Command'];
export type Conclusion = components['schemas']['Conclusion'];
export type Condition = components['schemas']['Condition'];
export type Design = components['schemas']['Design'];
export type Ending = components['schemas']['Ending'];
export type Film = components['schemas']['Film'];
export type FinishedTable = components['schemas']['FinishedTable'];
export type Game = components['schemas']['Game'];
export type GameProgress = components['schemas']['GameProgress'];
export type GradedMove = components['schemas']['GradedMove'];
export type Grid = components['schemas']['Grid'];
export type Health = components['schemas']['Health'];
export type Hint = components['schemas']['Hint'];
export type Invitation = components['schemas']['Invitation'];
export type KeptUpload = components['schemas']['KeptUpload'];
export type Labelled = components['schemas']['Labelled'];
export type Level = components['schemas']['Level'];
export type Line = components['schemas']['Line'];
export type ListedTable = components['schemas']['ListedTable'];
export type LobbyTable = components['schemas']['LobbyTable'];
export type LobbyTables = components['schemas']['LobbyTables'];
export type Log = components['schemas']['Log'];
export type Me = components['schemas']['Me'];
export type Messages = components['schemas']['Messages'];
export type Move = components['schemas']['Move'];
export type NewGuest = components['schemas']['NewGuest'];
export type NewTable = components['schemas']['NewTable'];
export type NextLevel = components['schemas']['NextLevel'];
export type Occupant = components['schemas']['Occupant'];
export type Option = components['schemas']['Option'];
export type Page = components['schemas']['Page'];
export type Paper = components['schemas']['Paper'];
export type PasswordChange = components['schemas']['PasswordChange'];
export type PastGame = components['schemas']['PastGame'];
export type Position = components['schemas']['Position'];
export type Preset = components['schemas']['Preset'];
export type Progress = components['schemas']['Progress'];
export type Refusal = components['schemas']['Refusal'];
export type Result = components['schemas']['Result'];
export type Review = components['schemas']['Review'];
export type Roles = components['schemas']['Roles'];
export type Row = components['schemas']['Row'];
export type Rules = components['schemas']['Rules'];
export type RulesInWords = components['schemas']['RulesInWords'];
export type Scale = components['schemas']['Scale'];
export type SeatSummary = components['schemas']['SeatSummary'];
export type Session = components['schemas']['Session'];
export type Share = components['schemas']['Share'];
export type SignIn = components['schemas']['SignIn'];
export type StandIn = components['schemas']['StandIn'];
export type State = components['schemas']['State'];
export type Step = components['schemas']['Step'];
export type Table = components['schemas']['Table'];
export type TableHint = components['schemas']['TableHint'];
export type Tables = components['schemas']['Tables'];
export type Term = components['schemas']['Term'];
export type Token = components['schemas']['Token'];
export type Upload = components['schemas']['Upload'];
export type Uploads = components['schemas']['Uploads'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
