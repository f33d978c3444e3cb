// Generated from the server's schemas by ./dev types. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Acceptance */
        Acceptance: {
            /** Secret */
            secret: string;
            /** Password */
            password?: string | null;
        };
        /** Assignment */
        Assignment: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /**
             * Task
             * @description As it was set, with its `kind`.
             */
            task: {
                [key: string]: unknown;
            };
            /**
             * Labels
             * @description The theme and the difficulty of its puzzles, if chosen.
             */
            labels: string[];
            /** Hints */
            hints: boolean;
            /**
             * Percent
             * @description Whether a loss of 0.01 is shown as 1%.
             */
            percent: boolean;
            /**
             * Deadline
             * Format: date-time
             */
            deadline: string;
            /**
             * Local Deadline
             * @description A time in the class's time zone, such as `2030-05-31T23:59`.
             */
            local_deadline: string;
            /**
             * Is Open
             * @description Whether the deadline is still ahead.
             */
            is_open: boolean;
            /**
             * Obstacle
             * @description Why the caller cannot start a game while it is open.
             */
            obstacle: string | null;
        };
        /**
         * AssignmentChange
         * @description What is left out stays as it is.
         */
        AssignmentChange: {
            /** Title */
            title?: string | null;
            /**
             * Deadline
             * @description A time in the class's time zone, such as `2030-05-31T23:59`.
             */
            deadline?: string | null;
            /** Hints */
            hints?: boolean | null;
            /**
             * Thresholds
             * @description For a bot. Its grades follow.
             */
            thresholds?: components["schemas"]["GradeThreshold"][] | null;
            /**
             * Ladder
             * @description For a bot.
             */
            ladder?: boolean | null;
        };
        /** AssignmentList */
        AssignmentList: {
            /**
             * Assignments
             * @description By deadline.
             */
            assignments: components["schemas"]["ListedAssignment"][];
            /**
             * Students
             * @description How many the class has. Null for a student.
             */
            students: number | null;
            /**
             * Guests
             * @description How many of them are guests.
             */
            guests: number | null;
        };
        /** AssignmentProgress */
        AssignmentProgress: {
            /**
             * Count
             * @description The games that count or the puzzles tried, up to `needed`.
             */
            count: number;
            /** Needed */
            needed: number;
            /**
             * Playing
             * @description The id of a table that Play opened, until its game ends.
             */
            playing: string | null;
            /**
             * Games
             * @description Those that count and the latest others, latest first.
             */
            games: components["schemas"]["JudgedGame"][];
            /** @description Once one is uploaded. It counts if it works. */
            bot: components["schemas"]["BotProgress"] | null;
            /**
             * Puzzles
             * @description Whether each was solved. Null if not tried.
             */
            puzzles: (boolean | null)[];
        };
        /** AssignmentReport */
        AssignmentReport: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /**
             * Task
             * @description As it was set, with its `kind`.
             */
            task: {
                [key: string]: unknown;
            };
            /**
             * Labels
             * @description The theme and the difficulty of its puzzles, if chosen.
             */
            labels: string[];
            /** Hints */
            hints: boolean;
            /**
             * Percent
             * @description Whether a loss of 0.01 is shown as 1%.
             */
            percent: boolean;
            /**
             * Deadline
             * Format: date-time
             */
            deadline: string;
            /**
             * Local Deadline
             * @description A time in the class's time zone, such as `2030-05-31T23:59`.
             */
            local_deadline: string;
            /**
             * Is Open
             * @description Whether the deadline is still ahead.
             */
            is_open: boolean;
            /**
             * Obstacle
             * @description Why the caller cannot start a game while it is open.
             */
            obstacle: string | null;
            /** Columns */
            columns: components["schemas"]["GradeColumn"][];
            /** Students */
            students: components["schemas"]["ReportRow"][];
        };
        /** Attendance */
        Attendance: {
            /**
             * Students
             * @description How many the class has.
             */
            students: number;
            /**
             * Present
             * @description Those whose event page is open.
             */
            present: components["schemas"]["PresentStudent"][];
        };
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
        /** Ballot */
        Ballot: {
            /**
             * Said
             * @description The move in words.
             */
            said: string;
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
         * BeatLevel
         * @description Win a game against `opponent`, or against a stronger level.
         */
        BeatLevel: {
            /**
             * Opponent
             * @description The built-in agent that Play seats the student against.
             */
            opponent: string;
            /**
             * Seat
             * @description The student's. Null allows either.
             * @default 0
             */
            seat?: (0 | 1) | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "beat";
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
        /**
         * BoardFiles
         * @description Paths under `/static/`.
         */
        BoardFiles: {
            /** Script */
            script: string;
            /** Style */
            style: string | null;
            /** Cover */
            cover: string;
        };
        /** BotAuthor */
        BotAuthor: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
        };
        /** BotFault */
        BotFault: {
            /** Cause */
            cause: string;
            /** Advice */
            advice: string[];
            /**
             * Output
             * @description The compiler's message, or the end of the bot's log.
             */
            output: string | null;
            /**
             * Turn Line
             * @description The last that the bot was sent.
             */
            turn_line: string | null;
        };
        /** BotFlag */
        BotFlag: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "starter" | "identical" | "alike";
            /**
             * Students
             * @description The players' ids.
             */
            students: string[];
            /** Text */
            text: string;
        };
        /** BotLanguage */
        BotLanguage: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /**
             * Starter
             * @description The name of its starter's file.
             */
            starter: string;
            /**
             * Missing
             * @description What the host must install, if anything.
             */
            missing: string | null;
        };
        /** BotOutput */
        BotOutput: {
            /**
             * Seat
             * @enum {integer}
             */
            seat: 0 | 1;
            /**
             * Cause
             * @description Why the bot forfeited, if it did.
             */
            cause: string | null;
            /**
             * Log
             * @description The start and the end of what it wrote to standard error.
             */
            log: string;
        };
        /** BotProgress */
        BotProgress: {
            /**
             * Status
             * @description Of the latest version.
             * @enum {string}
             */
            status: "waiting" | "checking" | "faulty" | "grading" | "graded" | "skipped";
            /**
             * Grade
             * @description As in the gradebook.
             */
            grade: number | null;
        };
        /** BotRow */
        BotRow: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /** @description Its number is how many the student has uploaded. */
            latest: components["schemas"]["BotVersion"] | null;
            counting: components["schemas"]["BotVersion"] | null;
            /**
             * Grade
             * @description As in the gradebook.
             */
            grade: number | null;
        };
        /** BotSource */
        BotSource: {
            student: components["schemas"]["BotAuthor"];
            version: components["schemas"]["BotVersion"];
            /** Files */
            files: components["schemas"]["SourceFile"][];
        };
        /** BotSupport */
        BotSupport: {
            /**
             * Obstacle
             * @description Why uploads are off.
             */
            obstacle: string | null;
            /**
             * Delay
             * @description Why uploads are taken, but have to wait.
             */
            delay: string | null;
            /** Languages */
            languages: components["schemas"]["BotLanguage"][];
        };
        /**
         * BotTask
         * @description Upload a bot, which is graded against the built-in levels on luck that stays secret.
         */
        BotTask: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "bot";
            /**
             * Move Seconds
             * @default 10
             */
            move_seconds?: number;
            /**
             * Games
             * @description Against each level. 0 is the game's default.
             * @default 0
             */
            games?: number;
            /**
             * Thresholds
             * @description With none, the default grade is given.
             * @default []
             */
            thresholds?: components["schemas"]["GradeThreshold"][];
            /**
             * Ladder
             * @default true
             */
            ladder?: boolean;
        };
        /** BotVersion */
        BotVersion: {
            /** Id */
            id: string;
            /** Number */
            number: number;
            /**
             * Uploaded
             * Format: date-time
             */
            uploaded: string;
            /**
             * File
             * @description The name of its download. Several files become one zip file.
             */
            file: string;
            /**
             * Language
             * @description Its title, once it is known.
             */
            language: string | null;
            /**
             * Status
             * @enum {string}
             */
            status: "waiting" | "checking" | "faulty" | "grading" | "graded" | "skipped";
            /**
             * Is Busy
             * @description Whether more is to come, such as its feedback.
             */
            is_busy: boolean;
            /**
             * Progress
             * @description While it is being graded: from 0 to 1.
             */
            progress: number | null;
            /**
             * Trouble
             * @description Why the server has to try its job again.
             */
            trouble: string | null;
            /**
             * Counts
             * @description Whether it is the latest that passed its check.
             */
            counts: boolean;
            /** Is Starter */
            is_starter: boolean;
            /**
             * Grade
             * @description From 0 to 100.
             */
            grade: number | null;
            /** Levels */
            levels: components["schemas"]["LevelScore"][];
            /** Forfeits */
            forfeits: number | null;
            /** Has Feedback */
            has_feedback: boolean;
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
        /** CheckedPosition */
        CheckedPosition: {
            /**
             * Task
             * @description Null if no move is proven best, so that none can be marked.
             */
            task: string | null;
        };
        /** Choice */
        Choice: {
            /** Value */
            value: string;
            /** Label */
            label: string;
        };
        /** ChosenMove */
        ChosenMove: {
            /** Move */
            move: string;
        };
        /** ChosenRules */
        ChosenRules: {
            /** Game */
            game: string;
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
        };
        /** ChosenStudents */
        ChosenStudents: {
            /**
             * Students
             * @description Players' ids. About 400 fit in a request.
             */
            students: string[];
        };
        /** ClassAccount */
        ClassAccount: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
        };
        /** ClassAccounts */
        ClassAccounts: {
            /** Accounts */
            accounts: components["schemas"]["ClassAccount"][];
        };
        /** ClassBots */
        ClassBots: {
            assignment: components["schemas"]["Assignment"];
            support: components["schemas"]["BotSupport"];
            /**
             * Rules
             * @description Sentences on the limits, and on which version counts.
             */
            rules: string[];
            /**
             * Grading
             * @description How the grade is made.
             */
            grading: string;
            /** Students */
            students: components["schemas"]["BotRow"][];
            /**
             * Flags
             * @description Leads for the teacher. They change no grade.
             */
            flags: components["schemas"]["BotFlag"][];
        };
        /** ClassMember */
        ClassMember: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /** Nickname */
            nickname: string;
            /** Has Slip */
            has_slip: boolean;
            /** Has Password */
            has_password: boolean;
            /**
             * Is Teacher
             * @description A teacher's account gets no slip, and keeps its name.
             */
            is_teacher: boolean;
        };
        /** ClassMembers */
        ClassMembers: {
            /** Students */
            students: components["schemas"]["ClassMember"][];
        };
        /** ClassOverview */
        ClassOverview: {
            /**
             * Games
             * @description Those that the class has played.
             */
            games: components["schemas"]["OverviewGame"][];
            /** Students */
            students: components["schemas"]["OverviewRow"][];
            /**
             * Mistakes
             * @description Each game's most frequent kinds, most first.
             */
            mistakes: components["schemas"]["CommonMistake"][];
            /**
             * Pending
             * @description Reviews that are still being made. Ask again while there are any.
             */
            pending: number;
        };
        /** ClassToJoin */
        ClassToJoin: {
            /** Name */
            name: string;
        };
        /** ClassWork */
        ClassWork: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Time Zone */
            time_zone: string;
            /**
             * Assignments
             * @description Those that are open.
             */
            assignments: components["schemas"]["ListedAssignment"][];
            /**
             * Event
             * @description The id of the class's live event, while one is running.
             */
            event: string | null;
            /**
             * Is Voting
             * @description Whether the class has a vote that takes ballots.
             */
            is_voting: boolean;
        };
        /** ClassesOfCaller */
        ClassesOfCaller: {
            /**
             * Classes
             * @description The latest first.
             */
            classes: components["schemas"]["SchoolClass"][];
            /**
             * May Create
             * @description Whether the caller is a teacher.
             */
            may_create: boolean;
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
        /** Colleague */
        Colleague: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** You */
            you: boolean;
        };
        /** Colleagues */
        Colleagues: {
            /** Teachers */
            teachers: components["schemas"]["Colleague"][];
        };
        /** Command */
        Command: {
            /** Command */
            command: string;
        };
        /** CommonMistake */
        CommonMistake: {
            /** Game */
            game: string;
            /** Kind */
            kind: string;
            /** Label */
            label: string;
            /** Times */
            times: number;
            /** Students */
            students: number;
            /** @description The costliest one. */
            example: components["schemas"]["MistakeExample"] | null;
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
        /** DailyGame */
        DailyGame: {
            /** Game */
            game: string;
            /**
             * State
             * @enum {string}
             */
            state: "new" | "playing" | "finished";
        };
        /** DailyResult */
        DailyResult: {
            /** Game */
            game: string;
            /** Day */
            day: string;
            /**
             * Closed Until
             * @description Only while the day's secrets are closed.
             */
            closed_until: string | null;
            /**
             * Unit
             * @description Of losses and luck. Null if the game has no coach.
             */
            unit: string | null;
            own: components["schemas"]["OwnDaily"] | null;
            expert: components["schemas"]["DailyScore"] | null;
            /** Streak */
            streak: number;
            /**
             * Players
             * @description How many have finished in time.
             */
            players: number;
            /**
             * Rows
             * @description The best, and the caller's own.
             */
            rows: components["schemas"]["DailyRow"][];
            /** Shows Name */
            shows_name: boolean;
            /**
             * Pending
             * @description Whether a review or the expert's game is still to come.
             */
            pending: boolean;
        };
        /** DailyRow */
        DailyRow: {
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "won" | "tied" | "lost";
            /** Cut Short */
            cut_short: boolean;
            /**
             * Score
             * @description Null if the game shows no scores.
             */
            score: number | null;
            /**
             * Loss Text
             * @description The loss a move. Null unless a whole game was judged.
             */
            loss_text: string | null;
            /**
             * Luck Text
             * @description The luck a move.
             */
            luck_text: string | null;
            /**
             * Place
             * @description Null if the game was cut short, or awaits its review.
             */
            place: number | null;
            /**
             * Name
             * @description Null unless its player has chosen to show it.
             */
            name: string | null;
            /** Guest */
            guest: boolean;
            /** Own */
            own: boolean;
        };
        /**
         * DailyScore
         * @description How one game went. The texts are in the reader's language.
         */
        DailyScore: {
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "won" | "tied" | "lost";
            /** Cut Short */
            cut_short: boolean;
            /**
             * Score
             * @description Null if the game shows no scores.
             */
            score: number | null;
            /**
             * Loss Text
             * @description The loss a move. Null unless a whole game was judged.
             */
            loss_text: string | null;
            /**
             * Luck Text
             * @description The luck a move.
             */
            luck_text: string | null;
        };
        /** DailyToday */
        DailyToday: {
            /**
             * Day
             * @description The date on the caller's clock.
             */
            day: string;
            /**
             * Streak
             * @description The days in a row with a daily game of any kind.
             */
            streak: number;
            /** Longest Streak */
            longest_streak: number;
            /** Games */
            games: components["schemas"]["DailyGame"][];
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
        /** ErasureOrder */
        ErasureOrder: {
            /**
             * Whole
             * @description As the server said it would be. Anything else is refused.
             */
            whole: boolean;
        };
        /** ErasurePlan */
        ErasurePlan: {
            /**
             * Whole
             * @description False if the student will only leave this class.
             */
            whole: boolean;
            /**
             * Other Classes
             * @description The names of the caller's that they will also leave.
             */
            other_classes: string[];
        };
        /** EventEnd */
        EventEnd: {
            /**
             * Stop Games
             * @description Whether to skip the overtime.
             * @default false
             */
            stop_games?: boolean;
        };
        /**
         * EventMistake
         * @description The kind of mistake that cost the most in all, and its worst example.
         */
        EventMistake: {
            /** Title */
            title: string;
            /** Count */
            count: number;
            /** Students */
            students: number;
            /**
             * Table
             * @description The example's table.
             */
            table: string;
            /** Step */
            step: number;
        };
        /** EventPause */
        EventPause: {
            /** Paused */
            paused: boolean;
        };
        /** EventStandings */
        EventStandings: {
            event: components["schemas"]["LiveEvent"];
            me: components["schemas"]["OwnStanding"] | null;
            /** Standings */
            standings: components["schemas"]["Standing"][];
        };
        /** Featured */
        Featured: {
            /** @description As a spectator sees it. */
            table: components["schemas"]["Table"];
            /**
             * Players
             * @description By seat; null for the computer.
             */
            players: (components["schemas"]["Standing"] | null)[];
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
             * Closed Until
             * @description While the record is closed and an ending reveals no secret.
             */
            closed_until: string | null;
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
            /**
             * File
             * @description For a game from a file: that file's name, with no folder.
             */
            file: string | null;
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
             * @description Whether it has hints and reviews.
             */
            coach: boolean;
            /**
             * Paper
             * @description Whether the coach helps with a game on paper.
             */
            paper: boolean;
            /**
             * Puzzles
             * @description Whether it has puzzles.
             */
            puzzles: boolean;
            /**
             * Tutorial
             * @description Whether it has a guided minute.
             */
            tutorial: boolean;
            /**
             * Score
             * @description What the scores count. Empty if the game has none.
             */
            score: string;
            board: components["schemas"]["BoardFiles"];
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
        /** GradeColumn */
        GradeColumn: {
            /** Heading */
            heading: string;
            /**
             * Label
             * @description The heading without the assignment's or the event's name.
             */
            label: string;
        };
        /** GradeRow */
        GradeRow: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /**
             * Marks
             * @description One for each column.
             */
            marks: (number | null)[];
        };
        /**
         * GradeThreshold
         * @description A bot that scores at least `score` percent against the level gets at least the grade.
         */
        GradeThreshold: {
            /** Level */
            level: string;
            /**
             * Score
             * @default 50
             */
            score?: number;
            /** Grade */
            grade: number;
        };
        /** Gradebook */
        Gradebook: {
            /**
             * File Name
             * @description Without an extension.
             */
            file_name: string;
            /** Columns */
            columns: components["schemas"]["GradeColumn"][];
            /** Students */
            students: components["schemas"]["GradeRow"][];
            /**
             * Pending
             * @description How many marks are null until a review or a grade is made.
             */
            pending: number;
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
             * Kind
             * @description The id of its kind of mistake. Null if it lost nothing.
             */
            kind: string | null;
            /** Kind Text */
            kind_text: string | null;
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
            /**
             * Weight
             * @description How many moves it counts as in a mean; 1 if absent.
             */
            weight?: number;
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
             * Host Guest
             * @description Whether that player is a guest.
             */
            host_guest: boolean;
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
        /** JudgedGame */
        JudgedGame: {
            /** Table */
            table: string;
            /**
             * Finished
             * Format: date-time
             */
            finished: string;
            /** Outcome */
            outcome: ("won" | "tied" | "lost") | null;
            /**
             * Loss
             * @description The mean for a move, if the whole game was judged.
             */
            loss: number | null;
            /** Counts */
            counts: boolean;
            /**
             * Reviewing
             * @description Whether the coach has yet to review it.
             */
            reviewing: boolean;
            /**
             * Verdict
             * @description Whether it counts, or why not.
             */
            verdict: string;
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
        /** Ladder */
        Ladder: {
            /**
             * Title
             * @description The assignment's.
             */
            title: string;
            /** Class Name */
            class_name: string;
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /**
             * Nicknames
             * @description Whether the projector and the students see nicknames.
             */
            nicknames: boolean;
            /**
             * Status
             * @description `settled` until the next upload; `closed` after the deadline, or in an archive.
             * @enum {string}
             */
            status: "playing" | "settled" | "closed";
            /**
             * Played
             * @description How many games the ratings rest on.
             */
            played: number;
            /**
             * Standings
             * @description The best first, and the unrated last.
             */
            standings: components["schemas"]["LadderStanding"][];
            /**
             * Games
             * @description The latest first.
             */
            games: components["schemas"]["LadderGame"][];
        };
        /** LadderGame */
        LadderGame: {
            /** Id */
            id: string;
            /**
             * Finished
             * Format: date-time
             */
            finished: string;
            /**
             * Players
             * @description By seat.
             */
            players: components["schemas"]["LadderPlayer"][];
            /**
             * Winner
             * @description Null for a tie.
             */
            winner: (0 | 1) | null;
            /**
             * Forfeit
             * @description Whether the loser broke a limit or a rule.
             */
            forfeit: boolean;
        };
        /** LadderGameReport */
        LadderGameReport: {
            /** Id */
            id: string;
            /**
             * Finished
             * Format: date-time
             */
            finished: string;
            /**
             * Players
             * @description By seat.
             */
            players: components["schemas"]["LadderPlayer"][];
            /**
             * Winner
             * @description Null for a tie.
             */
            winner: (0 | 1) | null;
            /**
             * Forfeit
             * @description Whether the loser broke a limit or a rule.
             */
            forfeit: boolean;
            /**
             * Outputs
             * @description Of the caller's own bot. A teacher gets both.
             */
            outputs: components["schemas"]["BotOutput"][];
        };
        /** LadderGames */
        LadderGames: {
            /**
             * Games
             * @description Those that can still be replayed, the latest first.
             */
            games: components["schemas"]["LadderGame"][];
        };
        /** LadderNames */
        LadderNames: {
            /** Nicknames */
            nicknames: boolean;
        };
        /** LadderPlayer */
        LadderPlayer: {
            /**
             * Id
             * @description A level's name, or an id that a student's versions share.
             */
            id: string;
            /** Name */
            name: string;
            /**
             * Agent
             * @description The built-in level. Null for a student's bot.
             */
            agent: string | null;
        };
        /** LadderStanding */
        LadderStanding: {
            /**
             * Id
             * @description A level's name, or an id that a student's versions share.
             */
            id: string;
            /** Name */
            name: string;
            /**
             * Agent
             * @description The built-in level. Null for a student's bot.
             */
            agent: string | null;
            /**
             * Own
             * @description Whether it is the caller's bot.
             */
            own: boolean;
            /**
             * Player Id
             * @description Its author's, for them and for the teacher only.
             */
            player_id: string | null;
            /** Guest */
            guest: boolean;
            /**
             * Version
             * @description Which of the student's uploads plays. Null for a level.
             */
            version: number | null;
            /**
             * Rank
             * @description From 1. Null, like the rating, until something is known.
             */
            rank: number | null;
            /**
             * Rating
             * @description On the Elo scale, on which the middle level has 1500.
             */
            rating: number | null;
            /**
             * Low
             * @description With `high`, the rating's 95% interval.
             */
            low: number | null;
            /** High */
            high: number | null;
            /**
             * Previous
             * @description The last rating of the version that this one replaced.
             */
            previous: number | null;
            /**
             * Games
             * @description On the ladder, against the bots that are on it now.
             */
            games: number;
            /** Wins */
            wins: number;
            /** Ties */
            ties: number;
            /** Losses */
            losses: number;
        };
        /**
         * Layout
         * @description What the default board draws.
         */
        Layout: {
            /** Panels */
            panels: components["schemas"]["Panel"][];
            scores: components["schemas"]["Scores"] | null;
            /**
             * Labels
             * @description The legal moves that the reader spells another way.
             */
            labels: {
                [key: string]: string;
            };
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
        /** LevelScore */
        LevelScore: {
            /** Agent */
            agent: string;
            /**
             * Score
             * @description From 0 to 1. A tie is half a win.
             */
            score: number;
            /** Low */
            low: number;
            /** High */
            high: number;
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
        /** ListColumn */
        ListColumn: {
            /**
             * Title
             * @description A letter, if the list has no header.
             */
            title: string;
            /** Example */
            example: string;
        };
        /** ListEntry */
        ListEntry: {
            /**
             * Student Id
             * @description Null if one will be made up.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /**
             * Status
             * @description `teacher` is one of the class's own, who is left out.
             * @enum {string}
             */
            status: "new" | "existing" | "member" | "other_name" | "teacher";
            /**
             * Account Name
             * @description The name of the account that has this id.
             */
            account_name: string | null;
            /** Sets Password */
            sets_password: boolean;
        };
        /** ListPreview */
        ListPreview: {
            /** Columns */
            columns: components["schemas"]["ListColumn"][];
            /** Has Header */
            has_header: boolean;
            /**
             * Id Column
             * @description Empty if the list has no ids, and null if unknown.
             */
            id_column: string | null;
            /** Name Columns */
            name_columns: string[];
            /**
             * Is Text
             * @description Whether it has an encoding, unlike a workbook.
             */
            is_text: boolean;
            /** Students */
            students: components["schemas"]["ListEntry"][];
            /**
             * Fault
             * @description Why it cannot be imported with these choices.
             */
            fault: string | null;
        };
        /** ListedAssignment */
        ListedAssignment: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /**
             * Task
             * @description As it was set, with its `kind`.
             */
            task: {
                [key: string]: unknown;
            };
            /**
             * Labels
             * @description The theme and the difficulty of its puzzles, if chosen.
             */
            labels: string[];
            /** Hints */
            hints: boolean;
            /**
             * Percent
             * @description Whether a loss of 0.01 is shown as 1%.
             */
            percent: boolean;
            /**
             * Deadline
             * Format: date-time
             */
            deadline: string;
            /**
             * Local Deadline
             * @description A time in the class's time zone, such as `2030-05-31T23:59`.
             */
            local_deadline: string;
            /**
             * Is Open
             * @description Whether the deadline is still ahead.
             */
            is_open: boolean;
            /**
             * Obstacle
             * @description Why the caller cannot start a game while it is open.
             */
            obstacle: string | null;
            /** @description The caller's. Null for a teacher. */
            progress: components["schemas"]["AssignmentProgress"] | null;
            /** May Play */
            may_play: boolean;
            /**
             * Done
             * @description How many students have done it. Null for a student.
             */
            done: number | null;
        };
        /** ListedStudent */
        ListedStudent: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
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
             * Closed Until
             * @description While the record is closed and an ending reveals no secret.
             */
            closed_until: string | null;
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
        /** LiveEvent */
        LiveEvent: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "pairs" | "shared";
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Agent */
            agent: string;
            /**
             * Clock
             * @description Seconds for each move.
             */
            clock: number;
            /**
             * Nicknames
             * @description Whether the projector and the students see nicknames.
             */
            nicknames: boolean;
            /**
             * Started
             * Format: date-time
             */
            started: string;
            /**
             * Phase
             * @description In overtime no game starts, and those in play may finish.
             * @enum {string}
             */
            phase: "running" | "overtime" | "finished";
            /**
             * Left
             * @description Seconds until this phase ends.
             */
            left: number;
            /** Players */
            players: number;
            /**
             * Playing
             * @description How many games are in play.
             */
            playing: number;
        };
        /** LiveEvents */
        LiveEvents: {
            /**
             * Events
             * @description The latest first.
             */
            events: components["schemas"]["LiveEvent"][];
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
        /** LossScale */
        LossScale: {
            /** Unit */
            unit: string;
            /**
             * Percent
             * @description Whether a loss of 0.01 is shown as 1%.
             */
            percent: boolean;
            /**
             * Suggested
             * @description A move that loses less is graded good.
             */
            suggested: number;
        };
        /**
         * LowLoss
         * @description Play `games` games against any person or level, each with a loss a move of at most `loss`.
         */
        LowLoss: {
            /**
             * Opponent
             * @description The built-in agent that Play seats the student against.
             */
            opponent: string;
            /**
             * Seat
             * @description The student's. Null allows either.
             * @default 0
             */
            seat?: (0 | 1) | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "loss";
            /** Games */
            games: number;
            /**
             * Loss
             * @description In the unit of a review's losses.
             */
            loss: number;
        };
        /** MarkedMove */
        MarkedMove: {
            /**
             * Said
             * @description In words, with the student's disguise taken off.
             */
            said: string;
            /** Is Right */
            is_right: boolean;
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
        /** MemberSeat */
        MemberSeat: {
            /**
             * Seat
             * @description The first at which a student of this class sat.
             * @enum {integer}
             */
            seat: 0 | 1;
            /**
             * Guests
             * @description For each seat, whether a guest sat there.
             */
            guests: boolean[];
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
        /** MistakeExample */
        MistakeExample: {
            /** Table */
            table: string;
            /**
             * Step
             * @description The move's number, from 1.
             */
            step: number;
            /** Loss Text */
            loss_text: string;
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
            /**
             * Bot
             * @description Whether the caller's bot chose it, as their stand-in.
             * @default false
             */
            bot?: boolean;
        };
        /** MyRoles */
        MyRoles: {
            /** Name */
            name: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Teacher */
            teacher: boolean;
            /**
             * In Class
             * @description Whether the caller is a student of any class.
             */
            in_class: boolean;
            /**
             * Slip
             * @description Whether the account has a sign-in slip.
             */
            slip: boolean;
        };
        /** NameChoice */
        NameChoice: {
            /** Shown */
            shown: boolean;
        };
        /** NewAssignment */
        NewAssignment: {
            /** Game */
            game: string;
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /** Title */
            title: string;
            /** Task */
            task: components["schemas"]["BeatLevel"] | components["schemas"]["LowLoss"] | components["schemas"]["SharedDeal"] | components["schemas"]["BotTask"] | components["schemas"]["PuzzleSet"];
            /**
             * Deadline
             * @description A time in the class's time zone, such as `2030-05-31T23:59`.
             */
            deadline: string;
            /**
             * Hints
             * @description Whether games with help count.
             * @default false
             */
            hints?: boolean;
        };
        /** NewBotTable */
        NewBotTable: {
            /**
             * Bot
             * @description The `id` of a student's standing on the ladder.
             */
            bot: string;
            /**
             * Seat
             * @description The caller's.
             * @default 0
             */
            seat?: number;
        };
        /** NewClass */
        NewClass: {
            /** Name */
            name: string;
            /**
             * Time Zone
             * @description An IANA name, such as `Europe/Madrid`.
             */
            time_zone: string;
        };
        /** NewDailyAttempt */
        NewDailyAttempt: {
            /**
             * Utc Offset
             * @description How many minutes your clock is ahead of UTC.
             * @default 0
             */
            utc_offset?: number;
        };
        /** NewEvent */
        NewEvent: {
            /**
             * Kind
             * @description `shared`: one game each, with the same luck.
             * @default pairs
             * @enum {string}
             */
            kind?: "pairs" | "shared";
            /** Game */
            game: string;
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /** Minutes */
            minutes: number;
            /**
             * Agent
             * @description The computer's level. Null for the usual one.
             */
            agent?: string | null;
            /**
             * Clock
             * @description Seconds for each move. Null for what suits the game.
             */
            clock?: number | null;
            /**
             * Nicknames
             * @default false
             */
            nicknames?: boolean;
        };
        /** NewGuest */
        NewGuest: {
            /** Name */
            name: string;
        };
        /** NewPuzzle */
        NewPuzzle: {
            /**
             * Options
             * @default {}
             */
            options?: {
                [key: string]: unknown;
            };
            /** Theme */
            theme?: string | null;
            /** Difficulty */
            difficulty?: ("easy" | "medium" | "hard") | null;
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
        /** NewTeacher */
        NewTeacher: {
            /** Secret */
            secret: string;
            /** Name */
            name: string;
            /** Student Id */
            student_id: string;
            /** Password */
            password: string;
        };
        /** NextLevel */
        NextLevel: {
            /** Agent */
            agent: string | null;
        };
        /** Nicknames */
        Nicknames: {
            /** Nicknames */
            nicknames: boolean;
        };
        /** Occupant */
        Occupant: {
            /** Name */
            name: string;
            /**
             * Agent
             * @description Null for a person, and `bot:ID` for an uploaded bot.
             */
            agent: string | null;
            /**
             * Stand In
             * @description The agent that is playing for this person.
             */
            stand_in: string | null;
            /**
             * Guest
             * @description Whether this person has no account, and so chose their own name.
             */
            guest: boolean;
        };
        /** OpenedVersion */
        OpenedVersion: {
            /** Id */
            id: string;
            /** Number */
            number: number;
            /**
             * Uploaded
             * Format: date-time
             */
            uploaded: string;
            /**
             * File
             * @description The name of its download. Several files become one zip file.
             */
            file: string;
            /**
             * Language
             * @description Its title, once it is known.
             */
            language: string | null;
            /**
             * Status
             * @enum {string}
             */
            status: "waiting" | "checking" | "faulty" | "grading" | "graded" | "skipped";
            /**
             * Is Busy
             * @description Whether more is to come, such as its feedback.
             */
            is_busy: boolean;
            /**
             * Progress
             * @description While it is being graded: from 0 to 1.
             */
            progress: number | null;
            /**
             * Trouble
             * @description Why the server has to try its job again.
             */
            trouble: string | null;
            /**
             * Counts
             * @description Whether it is the latest that passed its check.
             */
            counts: boolean;
            /** Is Starter */
            is_starter: boolean;
            /**
             * Grade
             * @description From 0 to 100.
             */
            grade: number | null;
            /** Levels */
            levels: components["schemas"]["LevelScore"][];
            /** Forfeits */
            forfeits: number | null;
            /** Has Feedback */
            has_feedback: boolean;
            fault: components["schemas"]["BotFault"] | null;
            /**
             * Replay Seat
             * @description The bot's, in its first replay. Null if it has none.
             */
            replay_seat: number | null;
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
        /** OverviewGame */
        OverviewGame: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /**
             * Unit
             * @description Of its losses. Null for a game without a coach.
             */
            unit: string | null;
        };
        /** OverviewRow */
        OverviewRow: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /**
             * Games
             * @description By the game's name.
             */
            games: {
                [key: string]: components["schemas"]["StudentTotals"];
            };
            /**
             * Playing
             * @description Unfinished games.
             */
            playing: number;
            /**
             * Last Active
             * @description When they were last at a table.
             */
            last_active: string | null;
        };
        /** OwnDaily */
        OwnDaily: {
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "won" | "tied" | "lost";
            /** Cut Short */
            cut_short: boolean;
            /**
             * Score
             * @description Null if the game shows no scores.
             */
            score: number | null;
            /**
             * Loss Text
             * @description The loss a move. Null unless a whole game was judged.
             */
            loss_text: string | null;
            /**
             * Luck Text
             * @description The luck a move.
             */
            luck_text: string | null;
            /** Table */
            table: string;
            /**
             * Late
             * @description Whether it ended after the secrets opened, and so does not count.
             */
            late: boolean;
            /**
             * Share
             * @description A line that names no move and no secret.
             */
            share: string;
        };
        /** OwnMistakes */
        OwnMistakes: {
            /**
             * Due
             * @description How many are due now.
             */
            due: number;
            /**
             * Next
             * @description When the first of the others is due.
             */
            next: string | null;
            /**
             * Pending
             * @description Finished games that are still being searched.
             */
            pending: number;
        };
        /** OwnPuzzle */
        OwnPuzzle: {
            /** Id */
            id: string;
            question: components["schemas"]["PuzzleQuestion"];
            /** @description Null until the attempt. */
            solution: components["schemas"]["PuzzleSolution"] | null;
        };
        /** OwnStanding */
        OwnStanding: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Rank
             * @description From 1. Equal players share one.
             */
            rank: number;
            /** Name */
            name: string;
            /** Guest */
            guest: boolean;
            /**
             * Points
             * @description 2 for a win, and 1 for a draw.
             */
            points: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Defeats */
            defeats: number;
            /**
             * Loss
             * @description For a move, in a `shared` event, once it is reviewed.
             */
            loss: number | null;
            /** Loss Text */
            loss_text: string | null;
            /**
             * Status
             * @description `away` after a timeout, until the student ends the pause. `barred` for a guest who must sign in to get the shared luck.
             * @enum {string}
             */
            status: "playing" | "waiting" | "paused" | "away" | "absent" | "done" | "barred";
            /**
             * Paused
             * @description Whether no new game will start, also after the one in play.
             */
            paused: boolean;
            /**
             * Table
             * @description The id of the table to play at now.
             */
            table: string | null;
            /**
             * Last Table
             * @description The id of the latest table, perhaps finished.
             */
            last_table: string | null;
        };
        /** OwnWork */
        OwnWork: {
            /** Classes */
            classes: components["schemas"]["ClassWork"][];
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
        /**
         * Panel
         * @description One key of a view. A `value` has one item a row, and a card with a suit reads `Q♠`.
         */
        Panel: {
            /** Key */
            key: string;
            /** Label */
            label: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "value" | "list" | "dice" | "cards" | "grid";
            /** Rows */
            rows: components["schemas"]["PanelRow"][];
            /**
             * Columns
             * @description A grid's letters. With a row's label, one names a cell.
             */
            columns: string[];
            /** Pressable */
            pressable: boolean;
        };
        /** PanelRow */
        PanelRow: {
            /**
             * Label
             * @description Empty if the panel's own label is enough.
             */
            label: string;
            /**
             * Items
             * @description Null is hidden, or an empty cell, or no value.
             */
            items: (string | null)[];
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
        /** PresentStudent */
        PresentStudent: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Nickname */
            nickname: string;
            /** Guest */
            guest: boolean;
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
        /** ProjectedVote */
        ProjectedVote: {
            /** Id */
            id: string;
            question: components["schemas"]["PuzzleQuestion"];
            /** @description The caller's. */
            ballot: components["schemas"]["Ballot"] | null;
            /** @description After the reveal, if the answer is proven. */
            solution: components["schemas"]["PuzzleSolution"] | null;
            /** @description After the reveal, if it is not. */
            advice: components["schemas"]["Hint"] | null;
            /**
             * Bars
             * @description After the reveal, for a teacher.
             */
            bars: components["schemas"]["VoteBar"][];
            /** @description For a teacher, the link at which students vote. */
            share: components["schemas"]["Share"] | null;
        };
        /** Projector */
        Projector: {
            event: components["schemas"]["LiveEvent"];
            /** Class Name */
            class_name: string;
            /** Join Code */
            join_code: string | null;
            /** Standings */
            standings: components["schemas"]["Standing"][];
            featured: components["schemas"]["Featured"] | null;
            /**
             * Podium
             * @description Empty until the event has finished.
             */
            podium: components["schemas"]["Standing"][];
            /**
             * Reviewing
             * @description How many finished games still wait for their review.
             */
            reviewing: number;
            /** @description Null until the event has finished. */
            mistake: components["schemas"]["EventMistake"] | null;
        };
        /** PuzzleMove */
        PuzzleMove: {
            /** Move */
            move: string | null;
        };
        /**
         * PuzzleQuestion
         * @description A position as the seat to move knows it. The keys are a table's.
         */
        PuzzleQuestion: {
            /** Game */
            game: string;
            /**
             * Task
             * @description What the best move achieves.
             */
            task: string | null;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /** Names */
            names: string[];
            /**
             * Seat
             * @enum {integer}
             */
            seat: 0 | 1;
            /** To Move */
            to_move: (0 | 1)[];
            /** View */
            view: {
                [key: string]: unknown;
            };
            /** Legal */
            legal: string[] | null;
            /** News */
            news: string[];
            /** Prompt */
            prompt: string | null;
            /** Book */
            book: {
                [key: string]: unknown;
            }[];
            layout?: components["schemas"]["Layout"];
        };
        /**
         * PuzzleSet
         * @description Solve `count` puzzles. A theme or a difficulty that is left out is drawn for each.
         */
        PuzzleSet: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "puzzles";
            /** Count */
            count: number;
            /** Theme */
            theme?: string | null;
            /** Difficulty */
            difficulty?: ("easy" | "medium" | "hard") | null;
        };
        /** PuzzleSolution */
        PuzzleSolution: {
            /**
             * Move
             * @description The attempt, in the game's notation. Null if none was made.
             */
            move: string | null;
            /**
             * Said
             * @description The attempt in words.
             */
            said: string | null;
            /** Is Right */
            is_right: boolean;
            /**
             * Refutation
             * @description Why the attempt is wrong, if it is.
             */
            refutation: string | null;
            /**
             * Best
             * @description Every right move.
             */
            best: string[];
            /** Best Said */
            best_said: string[];
            /** Why */
            why: string;
            /** Picture */
            picture: components["schemas"]["Bars"] | components["schemas"]["Grid"] | null;
            /**
             * Theme
             * @description Its label.
             */
            theme: string | null;
            /**
             * Difficulty
             * @description Its label.
             */
            difficulty: string;
        };
        /** PuzzleTheme */
        PuzzleTheme: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /**
             * Difficulties
             * @description The names of those that the theme has.
             */
            difficulties: string[];
        };
        /** PuzzleThemes */
        PuzzleThemes: {
            /** Themes */
            themes: components["schemas"]["PuzzleTheme"][];
            /** Difficulties */
            difficulties: components["schemas"]["Labelled"][];
        };
        /** Refusal */
        Refusal: {
            /** Detail */
            detail: string;
        };
        /** ReportRow */
        ReportRow: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /**
             * Marks
             * @description One for each column.
             */
            marks: (number | null)[];
            progress: components["schemas"]["AssignmentProgress"];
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
             * Version
             * @description The version of the rules, or null for version 1.
             */
            version: string | null;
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
        /** SchoolClass */
        SchoolClass: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Time Zone */
            time_zone: string;
            /**
             * Role
             * @description The caller's.
             * @enum {string}
             */
            role: "teacher" | "student";
            /** Archived */
            archived: boolean;
            /**
             * Join Code
             * @description Null for a student, and while nobody may join.
             */
            join_code: string | null;
        };
        /** Scores */
        Scores: {
            /** Label */
            label: string;
            /**
             * Points
             * @description By seat.
             */
            points: number[];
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
            /**
             * Weight
             * @description How many moves they count as.
             */
            weight: number;
            /**
             * Mean Loss
             * @description `loss` divided by `weight`.
             */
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
        /** SetColumn */
        SetColumn: {
            /** Tried */
            tried: number;
            /** Missed */
            missed: number;
            /** @description Among the wrong moves. */
            commonest: components["schemas"]["WrongMove"] | null;
        };
        /** SetPuzzle */
        SetPuzzle: {
            assignment: components["schemas"]["Assignment"];
            /**
             * Student
             * @description The name of the one whom a teacher asked about.
             */
            student: string | null;
            /**
             * Results
             * @description The student's at each puzzle. Null if not tried.
             */
            results: (boolean | null)[];
            question: components["schemas"]["PuzzleQuestion"];
            /** @description Null for a student until their attempt. */
            solution: components["schemas"]["PuzzleSolution"] | null;
        };
        /** SetReport */
        SetReport: {
            /** Id */
            id: string;
            /** Title */
            title: string;
            /** Game */
            game: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /**
             * Task
             * @description As it was set, with its `kind`.
             */
            task: {
                [key: string]: unknown;
            };
            /**
             * Labels
             * @description The theme and the difficulty of its puzzles, if chosen.
             */
            labels: string[];
            /** Hints */
            hints: boolean;
            /**
             * Percent
             * @description Whether a loss of 0.01 is shown as 1%.
             */
            percent: boolean;
            /**
             * Deadline
             * Format: date-time
             */
            deadline: string;
            /**
             * Local Deadline
             * @description A time in the class's time zone, such as `2030-05-31T23:59`.
             */
            local_deadline: string;
            /**
             * Is Open
             * @description Whether the deadline is still ahead.
             */
            is_open: boolean;
            /**
             * Obstacle
             * @description Why the caller cannot start a game while it is open.
             */
            obstacle: string | null;
            /** Puzzles */
            puzzles: components["schemas"]["SetColumn"][];
            /** Students */
            students: components["schemas"]["SetRow"][];
        };
        /** SetRow */
        SetRow: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /**
             * Attempts
             * @description One for each puzzle.
             */
            attempts: (components["schemas"]["MarkedMove"] | null)[];
        };
        /** Share */
        Share: {
            /**
             * Url
             * @description The link, as others must type it.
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
        /**
         * SharedDeal
         * @description Play one game, with the same luck and the same secrets as every classmate.
         */
        SharedDeal: {
            /**
             * Opponent
             * @description The built-in agent that Play seats the student against.
             */
            opponent: string;
            /**
             * Seat
             * @default 0
             * @enum {integer}
             */
            seat?: 0 | 1;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "deal";
            /**
             * Guests
             * @description Whether the guests who are in the class now may play.
             * @default false
             */
            guests?: boolean;
        };
        /** SignIn */
        SignIn: {
            /** Student Id */
            student_id: string;
            /** Password */
            password: string;
        };
        /** Slip */
        Slip: {
            /** Code */
            code: string;
        };
        /** SlipOrder */
        SlipOrder: {
            /**
             * Students
             * @description Players' ids. About 400 fit in a request.
             */
            students: string[];
            /**
             * Replace
             * @description Whether to end the slips that they already have.
             * @default false
             */
            replace?: boolean;
        };
        /** Slips */
        Slips: {
            /** Slips */
            slips: components["schemas"]["StudentSlip"][];
        };
        /** SourceFile */
        SourceFile: {
            /** Path */
            path: string;
            /** Size */
            size: number;
            /**
             * Text
             * @description Null if it is not text, or too long to show.
             */
            text: string | null;
        };
        /** StandIn */
        StandIn: {
            /**
             * Agent
             * @description A built-in agent, or null to take the seat back.
             */
            agent: string | null;
        };
        /** Standing */
        Standing: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Rank
             * @description From 1. Equal players share one.
             */
            rank: number;
            /** Name */
            name: string;
            /** Guest */
            guest: boolean;
            /**
             * Points
             * @description 2 for a win, and 1 for a draw.
             */
            points: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Defeats */
            defeats: number;
            /**
             * Loss
             * @description For a move, in a `shared` event, once it is reviewed.
             */
            loss: number | null;
            /** Loss Text */
            loss_text: string | null;
            /**
             * Status
             * @description `away` after a timeout, until the student ends the pause. `barred` for a guest who must sign in to get the shared luck.
             * @enum {string}
             */
            status: "playing" | "waiting" | "paused" | "away" | "absent" | "done" | "barred";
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
        /** StudentBots */
        StudentBots: {
            assignment: components["schemas"]["Assignment"];
            support: components["schemas"]["BotSupport"];
            /**
             * Rules
             * @description Sentences on the limits, and on which version counts.
             */
            rules: string[];
            /**
             * Grading
             * @description How the grade is made.
             */
            grading: string;
            student: components["schemas"]["BotAuthor"];
            /**
             * Obstacle
             * @description Why the student cannot upload.
             */
            obstacle: string | null;
            /**
             * Most Bytes
             * @description For all the files of one upload.
             */
            most_bytes: number;
            /** Most Versions */
            most_versions: number;
            /**
             * Versions
             * @description The latest first.
             */
            versions: components["schemas"]["OpenedVersion"][];
        };
        /** StudentGame */
        StudentGame: {
            /**
             * Id
             * @description The table's.
             */
            id: string;
            /** Game */
            game: string;
            /**
             * Seat
             * @enum {integer}
             */
            seat: 0 | 1;
            opponent: components["schemas"]["StudentOpponent"];
            /**
             * Began
             * Format: date-time
             */
            began: string;
            /** Finished */
            finished: string | null;
            /**
             * Outcome
             * @description Null if it is running, or does not count.
             */
            outcome: ("won" | "tied" | "lost") | null;
            /**
             * Helped
             * @description Whether the student is known to have had the coach's advice.
             */
            helped: boolean;
            /**
             * Loss Text
             * @description The mean for a move.
             */
            loss_text: string | null;
            /**
             * Closed Until
             * @description Only while its secret is closed.
             */
            closed_until: string | null;
            /**
             * May Open
             * @description Whether it can be watched, or once finished, replayed.
             */
            may_open: boolean;
        };
        /** StudentGames */
        StudentGames: {
            student: components["schemas"]["ListedStudent"];
            /**
             * Games
             * @description The running ones, and then the latest first.
             */
            games: components["schemas"]["StudentGame"][];
            /**
             * More
             * @description Whether there is a later page.
             */
            more: boolean;
            /**
             * Pending
             * @description Reviews that are still being made. Ask again while there are any.
             */
            pending: number;
        };
        /** StudentNames */
        StudentNames: {
            /** Name */
            name: string;
            /** Nickname */
            nickname: string;
        };
        /** StudentOpponent */
        StudentOpponent: {
            /** Name */
            name: string;
            /**
             * Agent
             * @description Null for a person.
             */
            agent: string | null;
            /** Guest */
            guest: boolean;
        };
        /** StudentSlip */
        StudentSlip: {
            /**
             * Id
             * @description The player's.
             */
            id: string;
            /**
             * Student Id
             * @description Null for a guest.
             */
            student_id: string | null;
            /** Name */
            name: string;
            /** Code */
            code: string;
            link: components["schemas"]["Share"];
        };
        /**
         * StudentTotals
         * @description A student's games of one kind. Only those that count towards their progress are summed.
         */
        StudentTotals: {
            /** Won */
            won: number;
            /** Tied */
            tied: number;
            /** Lost */
            lost: number;
            /**
             * Loss
             * @description The mean over all judged moves, outside closed games.
             */
            loss: number | null;
            /** Loss Text */
            loss_text: string | null;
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
             * Closed Until
             * @description While the record is closed and an ending reveals no secret.
             */
            closed_until: string | null;
            /**
             * Options
             * @description Every option, written out.
             */
            options: {
                [key: string]: unknown;
            };
            result: components["schemas"]["Result"] | null;
            ending: components["schemas"]["Ending"] | null;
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
            /**
             * Back
             * @description The page of its assignment, event or ladder.
             */
            back: string | null;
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
            clock: components["schemas"]["Clock"] | null;
            /**
             * Preparing
             * @description Whether the expert must get ready before it moves.
             */
            preparing: boolean;
            /** @description Only for a game with no board of its own. */
            layout?: components["schemas"]["Layout"];
        };
        /** TableCount */
        TableCount: {
            /** Tables */
            tables: number;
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
        /** TeacherInvitation */
        TeacherInvitation: {
            /**
             * Inviter
             * @description Null for the link that the server printed.
             */
            inviter: string | null;
            /**
             * Class Name
             * @description The class to teach together, if any.
             */
            class_name: string | null;
        };
        /** TeacherLink */
        TeacherLink: {
            /** Secret */
            secret: string;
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
        /** TutorialInput */
        TutorialInput: {
            /**
             * Moves
             * @description The newcomer's moves so far.
             * @default []
             */
            moves?: string[];
            /**
             * Commands
             * @description Commands to the editor since the last move.
             * @default []
             */
            commands?: string[];
        };
        /** TutorialPosition */
        TutorialPosition: {
            /** Game */
            game: string;
            /**
             * Task
             * @description What the best move achieves.
             */
            task: string | null;
            /** Options */
            options: {
                [key: string]: unknown;
            };
            /** Preset */
            preset: string | null;
            /** Names */
            names: string[];
            /**
             * Seat
             * @enum {integer}
             */
            seat: 0 | 1;
            /** To Move */
            to_move: (0 | 1)[];
            /** View */
            view: {
                [key: string]: unknown;
            };
            /** Legal */
            legal: string[] | null;
            /** News */
            news: string[];
            /** Prompt */
            prompt: string | null;
            /** Book */
            book: {
                [key: string]: unknown;
            }[];
            layout?: components["schemas"]["Layout"];
            /**
             * Step
             * @description How many moves both seats have made.
             */
            step: number;
            result: components["schemas"]["Result"] | null;
        };
        /** TutorialStep */
        TutorialStep: {
            /**
             * Moves
             * @description To send back with the next input, as are the `commands`.
             */
            moves: string[];
            /** Commands */
            commands: string[];
            /**
             * Steps
             * @description How many moves the newcomer makes in all.
             */
            steps: number;
            /**
             * Text
             * @description What to do now, or the last words.
             */
            text: string;
            /**
             * Marks
             * @description CSS selectors. The first that matches is the place to tap.
             */
            marks: string[];
            /**
             * Positions
             * @description After the last move, and after each reply.
             */
            positions: components["schemas"]["TutorialPosition"][];
            /** Draft */
            draft: {
                [key: string]: unknown;
            } | null;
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
        /**
         * VoteBar
         * @description Moves that are equally good by exact values, or else one move.
         */
        VoteBar: {
            /**
             * Moves
             * @description In words, the most chosen first. Empty for all the rest.
             */
            moves: string[];
            /** Count */
            count: number;
            /**
             * Mark
             * @description Without a proven answer no move is wrong, and the coach's choice is `advised`.
             */
            mark: ("right" | "wrong" | "advised") | null;
        };
        /** VoteState */
        VoteState: {
            /**
             * Id
             * @description Null while the class has no vote.
             */
            id: string | null;
            /** Revealed */
            revealed: boolean;
            /** Voted */
            voted: number;
            /** Students */
            students: number;
        };
        /** WrongMove */
        WrongMove: {
            /** Said */
            said: string;
            /** Count */
            count: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Acceptance = components['schemas']['Acceptance'];
export type Assignment = components['schemas']['Assignment'];
export type AssignmentChange = components['schemas']['AssignmentChange'];
export type AssignmentList = components['schemas']['AssignmentList'];
export type AssignmentProgress = components['schemas']['AssignmentProgress'];
export type AssignmentReport = components['schemas']['AssignmentReport'];
export type Attendance = components['schemas']['Attendance'];
export type Automaton = components['schemas']['Automaton'];
export type Ballot = components['schemas']['Ballot'];
export type Bar = components['schemas']['Bar'];
export type Bars = components['schemas']['Bars'];
export type BeatLevel = components['schemas']['BeatLevel'];
export type BestScore = components['schemas']['BestScore'];
export type Blank = components['schemas']['Blank'];
export type BoardFiles = components['schemas']['BoardFiles'];
export type BotAuthor = components['schemas']['BotAuthor'];
export type BotFault = components['schemas']['BotFault'];
export type BotFlag = components['schemas']['BotFlag'];
export type BotLanguage = components['schemas']['BotLanguage'];
export type BotOutput = components['schemas']['BotOutput'];
export type BotProgress = components['schemas']['BotProgress'];
export type BotRow = components['schemas']['BotRow'];
export type BotSource = components['schemas']['BotSource'];
export type BotSupport = components['schemas']['BotSupport'];
export type BotTask = components['schemas']['BotTask'];
export type BotVersion = components['schemas']['BotVersion'];
export type Cell = components['schemas']['Cell'];
export type CheckedPosition = components['schemas']['CheckedPosition'];
export type Choice = components['schemas']['Choice'];
export type ChosenMove = components['schemas']['ChosenMove'];
export type ChosenRules = components['schemas']['ChosenRules'];
export type ChosenStudents = components['schemas']['ChosenStudents'];
export type ClassAccount = components['schemas']['ClassAccount'];
export type ClassAccounts = components['schemas']['ClassAccounts'];
export type ClassBots = components['schemas']['ClassBots'];
export type ClassMember = components['schemas']['ClassMember'];
export type ClassMembers = components['schemas']['ClassMembers'];
export type ClassOverview = components['schemas']['ClassOverview'];
export type ClassToJoin = components['schemas']['ClassToJoin'];
export type ClassWork = components['schemas']['ClassWork'];
export type ClassesOfCaller = components['schemas']['ClassesOfCaller'];
export type Clock = components['schemas']['Clock'];
export type Colleague = components['schemas']['Colleague'];
export type Colleagues = components['schemas']['Colleagues'];
export type Command = components['schemas']['Command'];
export type CommonMistake = components['schemas']['CommonMistake'];
export type Conclusion = components['schemas']['Conclusion'];
export type Condition = components['schemas']['Condition'];
export type DailyGame = components['schemas']['DailyGame'];
export type DailyResult = components['schemas']['DailyResult'];
export type DailyRow = components['schemas']['DailyRow'];
export type DailyScore = components['schemas']['DailyScore'];
export type DailyToday = components['schemas']['DailyToday'];
export type Design = components['schemas']['Design'];
export type Ending = components['schemas']['Ending'];
export type ErasureOrder = components['schemas']['ErasureOrder'];
export type ErasurePlan = components['schemas']['ErasurePlan'];
export type EventEnd = components['schemas']['EventEnd'];
export type EventMistake = components['schemas']['EventMistake'];
export type EventPause = components['schemas']['EventPause'];
export type EventStandings = components['schemas']['EventStandings'];
export type Featured = components['schemas']['Featured'];
export type Film = components['schemas']['Film'];
export type FinishedTable = components['schemas']['FinishedTable'];
export type Game = components['schemas']['Game'];
export type GameProgress = components['schemas']['GameProgress'];
export type GradeColumn = components['schemas']['GradeColumn'];
export type GradeRow = components['schemas']['GradeRow'];
export type GradeThreshold = components['schemas']['GradeThreshold'];
export type Gradebook = components['schemas']['Gradebook'];
export type GradedMove = components['schemas']['GradedMove'];
export type Grid = components['schemas']['Grid'];
export type Health = components['schemas']['Health'];
export type Hint = components['schemas']['Hint'];
export type Invitation = components['schemas']['Invitation'];
export type JudgedGame = components['schemas']['JudgedGame'];
export type KeptUpload = components['schemas']['KeptUpload'];
export type Labelled = components['schemas']['Labelled'];
export type Ladder = components['schemas']['Ladder'];
export type LadderGame = components['schemas']['LadderGame'];
export type LadderGameReport = components['schemas']['LadderGameReport'];
export type LadderGames = components['schemas']['LadderGames'];
export type LadderNames = components['schemas']['LadderNames'];
export type LadderPlayer = components['schemas']['LadderPlayer'];
export type LadderStanding = components['schemas']['LadderStanding'];
export type Layout = components['schemas']['Layout'];
export type Level = components['schemas']['Level'];
export type LevelScore = components['schemas']['LevelScore'];
export type Line = components['schemas']['Line'];
export type ListColumn = components['schemas']['ListColumn'];
export type ListEntry = components['schemas']['ListEntry'];
export type ListPreview = components['schemas']['ListPreview'];
export type ListedAssignment = components['schemas']['ListedAssignment'];
export type ListedStudent = components['schemas']['ListedStudent'];
export type ListedTable = components['schemas']['ListedTable'];
export type LiveEvent = components['schemas']['LiveEvent'];
export type LiveEvents = components['schemas']['LiveEvents'];
export type LobbyTable = components['schemas']['LobbyTable'];
export type LobbyTables = components['schemas']['LobbyTables'];
export type Log = components['schemas']['Log'];
export type LossScale = components['schemas']['LossScale'];
export type LowLoss = components['schemas']['LowLoss'];
export type MarkedMove = components['schemas']['MarkedMove'];
export type Me = components['schemas']['Me'];
export type MemberSeat = components['schemas']['MemberSeat'];
export type Messages = components['schemas']['Messages'];
export type MistakeExample = components['schemas']['MistakeExample'];
export type Move = components['schemas']['Move'];
export type MyRoles = components['schemas']['MyRoles'];
export type NameChoice = components['schemas']['NameChoice'];
export type NewAssignment = components['schemas']['NewAssignment'];
export type NewBotTable = components['schemas']['NewBotTable'];
export type NewClass = components['schemas']['NewClass'];
export type NewDailyAttempt = components['schemas']['NewDailyAttempt'];
export type NewEvent = components['schemas']['NewEvent'];
export type NewGuest = components['schemas']['NewGuest'];
export type NewPuzzle = components['schemas']['NewPuzzle'];
export type NewTable = components['schemas']['NewTable'];
export type NewTeacher = components['schemas']['NewTeacher'];
export type NextLevel = components['schemas']['NextLevel'];
export type Nicknames = components['schemas']['Nicknames'];
export type Occupant = components['schemas']['Occupant'];
export type OpenedVersion = components['schemas']['OpenedVersion'];
export type Option = components['schemas']['Option'];
export type OverviewGame = components['schemas']['OverviewGame'];
export type OverviewRow = components['schemas']['OverviewRow'];
export type OwnDaily = components['schemas']['OwnDaily'];
export type OwnMistakes = components['schemas']['OwnMistakes'];
export type OwnPuzzle = components['schemas']['OwnPuzzle'];
export type OwnStanding = components['schemas']['OwnStanding'];
export type OwnWork = components['schemas']['OwnWork'];
export type Page = components['schemas']['Page'];
export type Panel = components['schemas']['Panel'];
export type PanelRow = components['schemas']['PanelRow'];
export type Paper = components['schemas']['Paper'];
export type PasswordChange = components['schemas']['PasswordChange'];
export type PastGame = components['schemas']['PastGame'];
export type Position = components['schemas']['Position'];
export type PresentStudent = components['schemas']['PresentStudent'];
export type Preset = components['schemas']['Preset'];
export type Progress = components['schemas']['Progress'];
export type ProjectedVote = components['schemas']['ProjectedVote'];
export type Projector = components['schemas']['Projector'];
export type PuzzleMove = components['schemas']['PuzzleMove'];
export type PuzzleQuestion = components['schemas']['PuzzleQuestion'];
export type PuzzleSet = components['schemas']['PuzzleSet'];
export type PuzzleSolution = components['schemas']['PuzzleSolution'];
export type PuzzleTheme = components['schemas']['PuzzleTheme'];
export type PuzzleThemes = components['schemas']['PuzzleThemes'];
export type Refusal = components['schemas']['Refusal'];
export type ReportRow = components['schemas']['ReportRow'];
export type Result = components['schemas']['Result'];
export type Review = components['schemas']['Review'];
export type Roles = components['schemas']['Roles'];
export type Row = components['schemas']['Row'];
export type Rules = components['schemas']['Rules'];
export type RulesInWords = components['schemas']['RulesInWords'];
export type Scale = components['schemas']['Scale'];
export type SchoolClass = components['schemas']['SchoolClass'];
export type Scores = components['schemas']['Scores'];
export type SeatSummary = components['schemas']['SeatSummary'];
export type Session = components['schemas']['Session'];
export type SetColumn = components['schemas']['SetColumn'];
export type SetPuzzle = components['schemas']['SetPuzzle'];
export type SetReport = components['schemas']['SetReport'];
export type SetRow = components['schemas']['SetRow'];
export type Share = components['schemas']['Share'];
export type SharedDeal = components['schemas']['SharedDeal'];
export type SignIn = components['schemas']['SignIn'];
export type Slip = components['schemas']['Slip'];
export type SlipOrder = components['schemas']['SlipOrder'];
export type Slips = components['schemas']['Slips'];
export type SourceFile = components['schemas']['SourceFile'];
export type StandIn = components['schemas']['StandIn'];
export type Standing = components['schemas']['Standing'];
export type State = components['schemas']['State'];
export type Step = components['schemas']['Step'];
export type StudentBots = components['schemas']['StudentBots'];
export type StudentGame = components['schemas']['StudentGame'];
export type StudentGames = components['schemas']['StudentGames'];
export type StudentNames = components['schemas']['StudentNames'];
export type StudentOpponent = components['schemas']['StudentOpponent'];
export type StudentSlip = components['schemas']['StudentSlip'];
export type StudentTotals = components['schemas']['StudentTotals'];
export type Table = components['schemas']['Table'];
export type TableCount = components['schemas']['TableCount'];
export type TableHint = components['schemas']['TableHint'];
export type Tables = components['schemas']['Tables'];
export type TeacherInvitation = components['schemas']['TeacherInvitation'];
export type TeacherLink = components['schemas']['TeacherLink'];
export type Term = components['schemas']['Term'];
export type Token = components['schemas']['Token'];
export type TutorialInput = components['schemas']['TutorialInput'];
export type TutorialPosition = components['schemas']['TutorialPosition'];
export type TutorialStep = components['schemas']['TutorialStep'];
export type Upload = components['schemas']['Upload'];
export type Uploads = components['schemas']['Uploads'];
export type VoteBar = components['schemas']['VoteBar'];
export type VoteState = components['schemas']['VoteState'];
export type WrongMove = components['schemas']['WrongMove'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
