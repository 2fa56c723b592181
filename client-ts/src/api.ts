// Generated from openapi/openapi.json by `npm --prefix client-ts run types`.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        BatchInput: {
            requests: components["schemas"]["DecisionInput"][];
            together?: boolean;
        };
        Check: {
            id: string;
            decision: "allow" | "deny" | "escalate";
            decisions: components["schemas"]["Decision"][];
            escalation: components["schemas"]["EscalationLink"] | null;
            findings: components["schemas"]["Finding"][];
            trimmed: {
                [key: string]: unknown;
            } | null;
        };
        CheckInput: {
            user_id: string;
            tool: string;
            arguments: {
                [key: string]: unknown;
            };
            server?: components["schemas"]["ServerInput"] | null;
            files?: {
                [key: string]: string | null;
            };
            to?: string[];
            recipient_role?: string | null;
            purpose?: string | null;
            sends?: {
                [key: string]: string | string[];
            };
            not_personal?: string[];
            show?: boolean;
            data_subject?: string;
            data_sender?: string;
            context?: {
                [key: string]: unknown;
            } | null;
            ask?: boolean;
            infer?: boolean;
            dry_run?: boolean;
        };
        CheckLink: {
            id: string;
            tool: string;
            decision: "allow" | "deny" | "escalate";
        };
        Decision: {
            id: string;
            decision: "allow" | "deny" | "escalate";
            reason: "rule" | "answered_once" | "exact" | "implied" | "entailed" | "nothing_personal" | "no_precedent" | "conflict" | "low_confidence" | "new_recipient" | "unknown_data_type" | "not_needed" | "protected_data" | "risky_purpose" | "refused_before" | "withdrawn" | "pinned" | "outdated_ontology" | "reconfirming" | "asked" | "not_inferred" | "unread" | "too_many_escalations";
            confidence: number | null;
            explanation: string | null;
            precedents: components["schemas"]["Precedent"][];
            votes: components["schemas"]["Votes"] | null;
            ontology_version: number | null;
            escalation: components["schemas"]["EscalationLink"] | null;
            mode: "balanced" | "careful" | "paper";
            user_id: string;
            key_id: string;
            agent: string;
            flow: components["schemas"]["Flow"];
            context: {
                [key: string]: unknown;
            } | null;
            created_at: string;
            recipient_role?: string | null;
            dry_run?: boolean;
            check?: components["schemas"]["CheckLink"] | null;
            rule?: components["schemas"]["RuleMatch"] | null;
        };
        DecisionInput: {
            user_id: string;
            flow: components["schemas"]["FlowInput"];
            recipient_role?: string | null;
            context?: {
                [key: string]: unknown;
            } | null;
            ask?: boolean;
            infer?: boolean;
            call?: string | null;
            dry_run?: boolean;
        };
        Decisions: {
            decisions: components["schemas"]["Decision"][];
        };
        Escalation: {
            status: "pending" | "approved" | "denied" | "expired" | "cancelled";
        };
        EscalationLink: {
            id: string;
            url: string;
            expires_at: string;
        };
        Finding: {
            path: string;
            category: "email" | "phone" | "address" | "payment" | "government id" | "credentials" | "identity" | "health" | "money" | "legal" | "work" | "intimate" | "beliefs" | "location" | "refused" | "unread";
            data_type: string;
            start: number | null;
            end: number | null;
            whose: "user" | "other";
        };
        Flow: {
            data_type: string;
            data_subject: string;
            data_sender: string;
            data_recipient: string;
            transmission_principle: string;
        };
        FlowInput: {
            data_type: string;
            data_subject?: string;
            data_sender?: string;
            data_recipient: string;
            transmission_principle: string;
        };
        Precedent: {
            judgment_id: string;
            flow: components["schemas"]["Flow"];
            judgment: "appropriate" | "inappropriate";
            steps: components["schemas"]["Step"][];
        };
        RuleMatch: {
            id: string;
            name: string;
            effect: "deny" | "ask";
            certain: boolean;
        };
        ServerInput: {
            name: string;
            local?: boolean;
            annotations?: {
                [key: string]: boolean | string;
            };
        };
        Step: {
            parameter: "data_type" | "data_sender" | "data_recipient" | "transmission_principle";
            precedent_level: number | null;
            request_level: number | null;
            placed_by: ("pin" | "history" | "norms" | "words" | "resemblance" | "llm") | null;
            link?: "level" | "alike" | "need";
        };
        Votes: {
            appropriate: number;
            inappropriate: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
