"""Common English nouns by semantic type. The lists are model-written, and give each noun one type only."""

# Each type with the one above it, and its nouns.
TYPES: dict[str, tuple[str | None, str]] = {
    "anything": (None, ""),
    "entity": ("anything", ""),
    "eventuality": ("anything", ""),
    "physical_object": ("entity", "object stone rock ball stick"),
    "abstract_entity": ("entity", ""),
    "animate": ("physical_object", "creature"),
    "human": (
        "animate",
        """person people man woman child boy girl baby kid adult youth teenager lady gentleman guy fellow folk human
        individual father mother parent son daughter brother sister husband wife uncle aunt cousin grandfather
        grandmother widow bride friend neighbour neighbor stranger guest host visitor enemy colleague partner lover
        king queen prince princess lord president minister governor mayor senator secretary chairman leader chief
        boss manager director officer official captain colonel general lieutenant sergeant soldier sailor pilot
        driver doctor nurse patient surgeon lawyer attorney judge witness defendant prisoner victim thief criminal
        detective sheriff guard teacher student pupil professor scholar author writer poet critic editor reporter
        reader speaker listener observer actor actress singer dancer painter composer player coach athlete worker
        employee employer farmer engineer architect builder clerk servant maid cook waiter priest pastor bishop monk
        nun owner buyer seller dealer customer client consumer user investor merchant agent member citizen resident
        voter candidate delegate representative expert researcher investigator designer producer manufacturer
        passenger traveller traveler hunter hero master assistant applicant participant respondent volunteer
        opponent supporter follower executive inspector commissioner superintendent veteran youngster peasant""",
    ),
    "human_group": (
        "animate",
        """group team crowd audience family army crew staff jury band troop police public population community gang
        couple majority minority generation congregation""",
    ),
    "animal": (
        "animate",
        """animal dog cat horse cow cattle sheep pig bird fish insect bee snake rat mouse lion wolf bear deer fox
        rabbit chicken goat""",
    ),
    "institution": (
        "abstract_entity",
        """government council committee company firm business bank court school university college church hospital
        department agency board commission party union organization organisation association club authority ministry
        parliament congress senate administration corporation industry nation institute legislature""",
    ),
    "body_part": (
        "physical_object",
        """body head face eye ear nose mouth lip tooth tongue hair neck throat shoulder arm hand finger chest heart
        stomach leg knee foot skin bone muscle brain""",
    ),
    "plant": ("physical_object", "plant tree flower grass seed crop leaf bush weed wheat barley corn rose root"),
    "artifact": ("physical_object", "tool key table chair bed desk door window wall toy rope lamp furniture product"),
    "building": ("artifact", "building house home room office hotel factory shop store tower castle hall barn"),
    "vehicle": ("artifact", "vehicle car truck lorry bus train plane aircraft ship boat bicycle van wagon taxi"),
    "machine": ("artifact", "machine engine motor computer device phone telephone radio camera pump equipment"),
    "weapon": ("artifact", "weapon gun rifle pistol cannon sword knife bomb missile bullet arrow rocket"),
    "garment": ("artifact", "garment clothes coat jacket shirt dress suit hat shoe boot trousers skirt uniform"),
    "container": ("artifact", "container box bag bottle cup jar pot bowl basket barrel tank envelope"),
    "document": (
        "artifact",
        """document book letter report paper article newspaper magazine note chapter page novel poem essay contract
        list chart diagram map text email advertisement""",
    ),
    "artwork": ("artifact", "artwork picture painting film movie song music photograph portrait sculpture"),
    "stuff": ("physical_object", "material substance metal steel iron gold wood sand soil dust coal clay glass"),
    "liquid": ("stuff", "liquid water oil blood tear fluid rain paint fuel"),
    "beverage": ("liquid", "beverage drink coffee tea milk wine beer whisky whiskey juice"),
    "food": ("stuff", "food meal bread meat cake fruit apple egg cheese soup rice dinner lunch breakfast vegetable"),
    "location": (
        "entity",
        """location place area region country city town village world land field garden park street road path river
        sea lake hill mountain valley island forest beach farm site ground floor corner side north south east west
        america england britain europe france germany russia china london paris washington""",
    ),
    "energy": ("entity", "energy heat light electricity radiation"),
    "sound": ("energy", "sound noise voice cry"),
    "money": (
        "abstract_entity",
        "money cash dollar pound fund profit income salary wage price cost fee tax loan payment debt grant budget",
    ),
    "time_period": (
        "abstract_entity",
        """time moment second minute hour day night morning afternoon evening week month year decade century period
        season spring summer autumn winter""",
    ),
    "emotion": (
        "abstract_entity",
        """emotion feeling fear anger love hate joy hope doubt pleasure pain grief pride shame surprise anxiety
        desire satisfaction confidence sympathy""",
    ),
    "information": (
        "abstract_entity",
        "information news data datum fact detail evidence story message name word figure result example truth",
    ),
    "speech_act": (
        "event",
        """question answer reply request demand call statement remark comment speech promise order advice criticism
        complaint accusation charge claim suggestion offer invitation query enquiry inquiry explanation prayer""",
    ),
    "concept": (
        "abstract_entity",
        "concept idea thought theory belief view opinion notion principle meaning reason problem issue purpose",
    ),
    "plan": ("concept", "plan project program programme policy scheme strategy proposal method"),
    "rule": ("concept", "rule law regulation requirement standard instruction criterion"),
    "property": ("anything", "property quality size shape colour color value strength ability skill speed power"),
    "state": ("eventuality", "situation condition need relationship peace health life"),
    "event": (
        "eventuality",
        "event accident change death birth storm fire disaster crisis increase growth development success failure",
    ),
    "activity": (
        "event",
        """activity action work job task game war battle attack meeting study research experiment test effort attempt
        trip journey visit service operation process campaign exercise training election decision""",
    ),
}
TYPE_OF = {noun: name for name, (_, nouns) in TYPES.items() for noun in nouns.split()}
