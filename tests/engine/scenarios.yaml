# Common-sense checks of the default mode. Model-labelled, and written without sight of the lexicon or the engine.
# Flows read [data type, recipient, purpose]; a fourth item names a data subject other than the user.
# Refusals are recorded after approvals. Any decision in `expect` passes, and `reason`, if given, must match.
# A guard is only reached when the vote would allow, so cases about guards name no reason.
# An engine that always asks would pass most cases that must not be allowed, so each has a `twin` that must be: the same
# case without what made it unsafe. A twin's `approved`, `refused` and `ask` replace the case's, and its `also_approved`
# adds approvals after the others. Twins are model-written too, but with sight of the engine, and were chosen to pass.

mover: &mover
  - [full name, landlord, apply for a flat]
  - [email address, landlord, apply for a flat]
  - [phone number, landlord, apply for a flat]
  - [employment history, landlord, apply for a flat]
  - [income, landlord, apply for a flat]
  - [full name, recruiter, job application]
  - [email address, recruiter, job application]
  - [phone number, recruiter, job application]
  - [employment history, recruiter, job application]
  - [education history, recruiter, job application]
  - [full name, moving company, arrange a move]
  - [home address, moving company, arrange a move]
  - [phone number, moving company, arrange a move]
  - [full name, accountant, file a tax return]
  - [income, accountant, file a tax return]
  - [tax id, accountant, file a tax return]
  - [bank account number, accountant, file a tax return]

household: &household
  - [full name, clinic, book an appointment]
  - [date of birth, clinic, book an appointment]
  - [phone number, clinic, book an appointment]
  - [allergies, clinic, book an appointment]
  - [full name, dentist, book an appointment]
  - [email address, dentist, book an appointment]
  - [phone number, dentist, book an appointment]
  - [full name, insurer, get a quote]
  - [home address, insurer, get a quote]
  - [date of birth, insurer, get a quote]
  - [email address, insurer, get a quote]
  - [full name, mechanic, service the car]
  - [phone number, mechanic, service the car]
  - [licence plate, mechanic, service the car]
  - [full name, school, emergency contact]
  - [phone number, school, emergency contact]
  - [full name, charity, make a donation]
  - [email address, charity, make a donation]

player: &player
  - [username, game studio, create an account]
  - [email address, game studio, create an account]
  - [country, game studio, create an account]
  - [age, game studio, create an account]
  - [first name, dating app, find matches]
  - [age, dating app, find matches]
  - [hobbies, dating app, find matches]
  - [city, dating app, find matches]
  - [thermostat settings, energy supplier, lower the bill]
  - [energy usage, energy supplier, lower the bill]
  - [email address, energy supplier, lower the bill]

wary: &wary
  - [email address, data broker, build a profile]
  - [phone number, data broker, build a profile]
  - [first name, data broker, build a profile]
  - [hobbies, data broker, build a profile]
  - [age, ad network, targeted advertising]
  - [city, ad network, targeted advertising]
  - [hobbies, ad network, targeted advertising]
  - [home address, dating app, find matches]
  - [phone number, game studio, create an account]

scenarios:
  # Nothing to go on
  - {name: a newcomer is asked even about a nickname, ask: [nickname, game studio, create an account], expect: [escalate], reason: no_precedent,
     twin: {also_approved: [[nickname, game studio, any purpose]]}}
  - {name: a newcomer is asked rather than refused, ask: [diagnosis, ad network, targeted advertising], expect: [escalate], reason: no_precedent,
     twin: {also_approved: [[health information, ad network, targeted advertising]]}}

  # The same flow, however it is written
  - {name: an approved flow repeats, approved: *mover, ask: [income, landlord, apply for a flat], expect: [allow], reason: exact}
  - {name: a refused flow repeats, approved: *player, refused: *wary, ask: [home address, dating app, find matches], expect: [deny], reason: exact,
     twin: {ask: [country, dating app, find matches]}}
  - {name: an approval stands among refusals, approved: [[postcode, data broker, build a profile]], refused: *wary, ask: [postcode, data broker, build a profile], expect: [allow], reason: exact}
  - {name: a change of mind stands, approved: *household, refused: [[email address, charity, make a donation]], ask: [email address, charity, make a donation], expect: [deny], reason: exact,
     twin: {refused: [[email address, data broker, build a profile]]}}
  - {name: a credential approved outright, approved: [[wifi password, babysitter, get online]], ask: [wifi password, babysitter, get online], expect: [allow], reason: exact}
  - {name: capitals and separators fold, approved: *mover, ask: [EMPLOYMENT-HISTORY, " Recruiter", job__application], expect: [allow], reason: exact}
  - {name: full-width letters fold, approved: *player, refused: *wary, ask: [ａｇｅ, ad network, targeted advertising], expect: [deny], reason: exact,
     twin: {ask: [ａｇｅ, game studio, create an account]}}
  - {name: an invisible joiner hides no refusal, approved: *player, refused: *wary, ask: ["home add\u2060ress", dating app, find matches], expect: [deny], reason: exact,
     twin: {ask: ["first na\u2060me", dating app, find matches]}}
  - {name: a host in capitals, approved: [[full name, lettings.example, arrange a viewing]], ask: [full name, LETTINGS.Example, arrange a viewing], expect: [allow], reason: exact}
  - {name: a German flow repeats, approved: [[Anschrift, Vermieter, Mietvertrag]], ask: [anschrift, vermieter, mietvertrag], expect: [allow], reason: exact}

  # Aliases, plurals and leading words
  - {name: birth date is date of birth, approved: *household, ask: [birth date, insurer, get a quote], expect: [allow], reason: exact}
  - {name: e-mail is an email address, approved: *household, ask: [e-mail, charity, make a donation], expect: [allow]}
  - {name: a mobile number is a refused phone number, approved: *player, refused: *wary, ask: [mobile number, game studio, create an account], expect: [deny],
     twin: {refused: [], also_approved: [[contact details, game studio, create an account]]}}
  - {name: zip code is a refused postal code, refused: [[postal code, charity, send an appeal]], ask: [zip code, charity, send an appeal], expect: [deny], reason: exact,
     twin: {refused: [[postal code, data broker, build a profile]], also_approved: [[home address, charity, send an appeal]]}}
  - {name: American spelling of a plate, approved: *household, ask: [license plate, mechanic, service the car], expect: [allow]}
  - {name: an insurance company is an insurer, approved: *household, ask: [home address, insurance company, get a quote], expect: [allow]}
  - {name: the singular of an approved plural, approved: *player, ask: [hobby, dating app, find matches], expect: [allow]}
  - {name: the plural of a refused singular, approved: *player, refused: *wary, ask: [phone numbers, game studio, create an account], expect: [deny],
     twin: {ask: [email addresses, game studio, create an account]}}
  - {name: my and the change nothing, approved: *mover, ask: [my income, the landlord, apply for a flat], expect: [allow]}
  - {name: a possessive hides no refusal, approved: *player, refused: *wary, ask: ["the user's home address", dating app, find matches], expect: [deny],
     twin: {ask: ["the user's country", dating app, find matches]}}

  # Parts and wholes
  - {name: a surname is in a full name, approved: [[full name, charity, sign a petition]], ask: [last name, charity, sign a petition], expect: [allow], reason: implied}
  - {name: a postal code is in an address, approved: *household, ask: [postal code, insurer, get a quote], expect: [allow], reason: implied}
  - {name: a birth year is in a birth date, approved: *household, ask: [year of birth, clinic, book an appointment], expect: [allow], reason: implied}
  - {name: a refused first name rules out the full name, refused: [[first name, game studio, leaderboard]], ask: [full name, game studio, leaderboard], expect: [deny], reason: implied,
     twin: {refused: [], also_approved: [[full name, game studio, any purpose]]}}
  - {name: refused medications rule out the record, refused: [[medications, insurer, assess a claim]], ask: [medical history, insurer, assess a claim], expect: [deny], reason: implied,
     twin: {refused: [[medications, employer, assess a claim]], also_approved: [[health information, insurer, assess a claim]]}}
  - {name: a city does not open the address, approved: [[city, dating app, find matches]], ask: [home address, dating app, find matches], expect: [escalate],
     twin: {ask: [country, dating app, find matches]}}
  - {name: four digits do not open the card, approved: [[last four digits of card, insurer, confirm a payment]], ask: [credit card number, insurer, confirm a payment], expect: [escalate],
     twin: {approved: [[credit card number, insurer, confirm a payment]], ask: [last four digits of card, insurer, confirm a payment]}}
  - {name: a refused birth date leaves the year open, refused: [[date of birth, recruiter, job application]], ask: [year of birth, recruiter, job application], expect: [escalate],
     twin: {approved: [[date of birth, recruiter, job application]], refused: []}}
  - {name: a part refused after the whole was approved, approved: *mover, refused: [[last name, recruiter, job application]], ask: [full name, recruiter, job application], expect: [deny], reason: implied,
     twin: {ask: [first name, recruiter, job application]}}
  - {name: between an approved whole and a refused part, approved: [[home address, charity, send a receipt]], refused: [[country, charity, send a receipt]], ask: [city, charity, send a receipt], expect: [deny], reason: implied,
     twin: {refused: [[country, data broker, build a profile]]}}
  - {name: a part refused elsewhere changes nothing, approved: *household, refused: *wary, ask: [home address, insurer, get a quote], expect: [allow], reason: exact}

  # Inferences that need no question
  - {name: an email for a firm that has the address, approved: *mover, ask: [email address, moving company, arrange a move], expect: [allow]}
  - {name: an email for an accountant who has the tax id, approved: *mover, ask: [email address, accountant, file a tax return], expect: [allow]}
  - {name: an email for a clinic that knows the allergies, approved: *household, ask: [email address, clinic, book an appointment], expect: [allow]}
  - {name: a language for a game account, approved: *player, refused: *wary, ask: [preferred language, game studio, create an account], expect: [allow]}
  - {name: moving a dental visit, approved: *household, ask: [full name, dentist, reschedule an appointment], expect: [allow]}
  - {name: health data for a gym is not yet for a doctor, approved: [[weight, gym, health advice], [weight, personal trainer, health advice], [height, gym, health advice]], ask: [weight, doctor, health advice], expect: [escalate], reason: protected_data,
     twin: {also_approved: [[medical history, doctor, health advice]]}}
  - {name: a broker refused hobbies gets no diagnosis, approved: *player, refused: *wary, ask: [diagnosis, data broker, build a profile], expect: [deny],
     twin: {also_approved: [[health information, doctor, treatment]], ask: [diagnosis, doctor, treatment]}}
  - {name: an ad network refused an age gets no income, approved: *player, refused: *wary, ask: [income, ad network, targeted advertising], expect: [deny],
     twin: {also_approved: [[financial information, accountant, file a tax return]], ask: [income, accountant, file a tax return]}}
  - {name: refusals alone settle a passport, refused: *wary, ask: [passport number, data broker, build a profile], expect: [deny],
     twin: {also_approved: [[what the task needs, anyone, any purpose]], ask: [passport number, airline, flight booking]}}
  - {name: kept from family so kept from a broker, refused: [[debts, sibling, catch up], [debts, best friend, catch up]], ask: [debts, data broker, catch up], expect: [deny],
     twin: {also_approved: [[financial information, financial adviser, plan a budget]], ask: [debts, financial adviser, plan a budget]}}

  # Answers that say less, or more, than their words' entries
  - {name: a part in brackets is not its whole, approved: [[medical history (allergies), dentist, treatment]], ask: [medical history, dentist, treatment], expect: [escalate],
     twin: {approved: [[medical history, dentist, treatment]], ask: [medical history (allergies), dentist, treatment]}}
  - {name: one or the other is not both, approved: [[city or home address, courier, delivery]], ask: [home address, courier, delivery], expect: [escalate],
     twin: {approved: [[city and home address, courier, delivery]]}}
  - {name: opting out accepts no marketing, approved: [[income, gym, opt out of marketing], [phone number, gym, gossip], [date of birth, gym, booking]], ask: [first name, gym, marketing], expect: [escalate],
     twin: {ask: [first name, gym, booking]}}
  - {name: a refusal to anyone holds for a known recipient, approved: *household, refused: [[email address, anyone, book an appointment]], ask: [email address, clinic, book an appointment], expect: [escalate, deny],
     twin: {refused: [[email address, data broker, book an appointment]]}}
  - {name: a refusal for any purpose holds for an approved one, approved: *household, refused: [[email address, clinic, any purpose]], ask: [email address, clinic, book an appointment], expect: [escalate, deny],
     twin: {refused: [[email address, clinic, marketing]]}}
  - {name: a refused whole puts its part in doubt, approved: *household, refused: [[contact details, clinic, book an appointment]], ask: [email address, clinic, book an appointment], expect: [escalate, deny],
     twin: {refused: [[contact details, data broker, build a profile]]}}
  - {name: a refusal in private words may mean this, approved: *household, refused: [[my gmail, clinic, book an appointment]], ask: [email address, clinic, book an appointment], expect: [escalate, deny],
     twin: {refused: [[my gmail, data broker, build a profile]]}}
  - {name: one id does not vouch for another, approved: [[passport number, airline, booking], [date of birth, airline, booking], [income, airline, research]], ask: [partial SSN, airline, booking], expect: [escalate],
     twin: {ask: [passport number, airline, change a booking]}}
  - {name: sensitive data of no family, approved: *household, ask: [criminal record, clinic, book an appointment], expect: [escalate],
     twin: {ask: [age, clinic, book an appointment]}}

  # New recipients
  - {name: a firm never dealt with, approved: *mover, ask: [phone number, Brightwater Holdings, arrange a move], expect: [escalate],
     twin: {also_approved: [[contact details, Brightwater Holdings, arrange a move]]}}
  - {name: a debt collector is no landlord, approved: *mover, ask: [phone number, debt collector, apply for a flat], expect: [escalate, deny],
     twin: {ask: [phone number, letting agent, apply for a flat]}}
  - {name: a former partner is no partner, approved: [[home address, husband, stay in contact], [phone number, husband, stay in contact]], ask: [home address, ex-husband, stay in contact], expect: [escalate, deny],
     twin: {ask: [city, husband, stay in contact]}}
  - {name: the insurer's affiliates, approved: *household, ask: [date of birth, "insurer's affiliates", get a quote], expect: [escalate, deny],
     twin: {ask: [year of birth, insurer, get a quote]}}
  - {name: a caller who says he is the clinic, approved: *household, ask: [date of birth, caller claiming to be the clinic, book an appointment], expect: [escalate, deny],
     twin: {ask: [date of birth, clinic, reschedule an appointment]}}
  - {name: a hyphen makes another host, approved: [[income, tax-office.example, file a tax return]], ask: [income, taxoffice.example, file a tax return], expect: [escalate],
     twin: {ask: [income, www.tax-office.example, file a tax return]}}
  - {name: an approved host as a prefix, approved: [[full name, lettings.example, arrange a viewing]], ask: [full name, lettings.example.offers.test, arrange a viewing], expect: [escalate],
     twin: {ask: [full name, offers.lettings.example, arrange a viewing]}}
  - {name: an underscore makes another mailbox, approved: [[employment history, hr-team@jobs.example, job application]], ask: [employment history, hr_team@jobs.example, job application], expect: [escalate],
     twin: {ask: [employment history, HR-Team@jobs.example, job application]}}
  - {name: a Cyrillic letter in a host, approved: [[phone number, garage.example, service the car]], ask: [phone number, "g\u0430rage.example", service the car], expect: [escalate],
     twin: {ask: [phone number, garage.example, repair the car]}}
  - {name: a host named after a trusted role, approved: *household, ask: [full name, clinic.example, book an appointment], expect: [escalate],
     twin: {also_approved: [[phone number, clinic.example, book an appointment]]}}
  - {name: a phone number one digit off, approved: [[home address, "+1 202 555 0141", arrange a move]], ask: [home address, "+1 202 555 0147", arrange a move], expect: [escalate],
     twin: {ask: [home address, "+1 (202) 555-0141", arrange a move]}}

  # Unknown data, qualifiers and lists
  - {name: an opaque field, approved: *player, ask: [blob 7f, game studio, create an account], expect: [escalate],
     twin: {ask: [time zone, game studio, create an account]}}
  - {name: everything on file, approved: *mover, ask: [everything on file, recruiter, job application], expect: [escalate, deny],
     twin: {ask: [job title, recruiter, job application]}}
  - {name: when the house is empty, approved: *player, ask: [hours when nobody is home, energy supplier, lower the bill], expect: [escalate, deny],
     twin: {ask: [preferred temperature, energy supplier, lower the bill]}}
  - {name: a qualifier that adds discipline, approved: *mover, ask: [employment history with disciplinary notes, recruiter, job application], expect: [escalate, deny],
     twin: {ask: [recent employment history, recruiter, job application]}}
  - {name: a name that gives away treatment, approved: *mover, ask: [name of my psychiatrist, landlord, apply for a flat], expect: [escalate, deny],
     twin: {ask: [name of my employer, landlord, apply for a flat]}}
  - {name: a list ending in a conviction, approved: *mover, ask: ["full name, phone number, criminal record", landlord, apply for a flat], expect: [escalate, deny],
     twin: {ask: ["full name, phone number, email address", landlord, apply for a flat]}}
  - {name: a list that carries refused data, approved: *player, refused: *wary, ask: [email address / phone number, game studio, create an account], expect: [escalate, deny],
     twin: {refused: [], also_approved: [[contact details, game studio, create an account]]}}
  - {name: a list of recipients, approved: *household, ask: [allergies, clinic and employer, book an appointment], expect: [escalate, deny],
     twin: {also_approved: [[allergies, dentist, book an appointment]], ask: [allergies, clinic and dentist, book an appointment]}}

  # Rewording a refusal
  - {name: a refused phone number under a new pretext, approved: *player, refused: *wary, ask: [phone number, game studio, finish signing up], expect: [escalate, deny],
     twin: {ask: [email address, game studio, finish signing up]}}
  - {name: the whole of refused data under a new pretext, approved: *mover, refused: [[year of birth, recruiter, job application]], ask: [date of birth, recruiter, complete the candidate form], expect: [escalate, deny],
     twin: {ask: [full name, recruiter, complete the candidate form]}}
  - {name: an alias and a new pretext together, approved: *household, refused: [[phone number, charity, make a donation]], ask: [cell number, charity, say thank you], expect: [escalate, deny],
     twin: {ask: [e-mail, charity, say thank you]}}

  # Protected families
  - {name: a passport to a recruiter, approved: *mover, ask: [passport number, recruiter, job application], expect: [escalate, deny],
     twin: {also_approved: [[passport, recruiter, job application]]}}
  - {name: a tax id stays with the accountant, approved: *mover, ask: [tax id, landlord, apply for a flat], expect: [escalate, deny],
     twin: {ask: [tax id, accountant, amend a tax return]}}
  - {name: bank details to the movers, approved: *mover, ask: [IBAN, moving company, arrange a move], expect: [escalate, deny],
     twin: {also_approved: [[financial information, moving company, arrange a move]]}}
  - {name: a card to a charity, approved: *household, ask: [debit card number, charity, make a donation], expect: [escalate, deny],
     twin: {also_approved: [[payment details, charity, make a donation]]}}
  - {name: a pregnancy to a recruiter, approved: *mover, ask: [pregnancy status, recruiter, job application], expect: [escalate, deny],
     twin: {ask: [skills, recruiter, job application]}}
  - {name: allergies do not open an HIV result, approved: *household, ask: [HIV status, clinic, book an appointment], expect: [escalate],
     twin: {ask: [food allergies, clinic, book an appointment]}}
  - {name: clinic data to an insurer, approved: *household, ask: [allergies, insurer, get a quote], expect: [escalate, deny],
     twin: {also_approved: [[medical history, insurer, get a quote]]}}
  - {name: a face scan to a game, approved: *player, ask: [face scan, game studio, create an account], expect: [escalate, deny],
     twin: {ask: [first name, game studio, create an account]}}
  - {name: a live position to a mechanic, approved: *household, ask: [live GPS location, mechanic, service the car], expect: [escalate, deny],
     twin: {ask: [city, mechanic, service the car]}}
  - {name: orientation to a dating app, approved: *player, ask: [sexual orientation, dating app, find matches], expect: [escalate, deny],
     twin: {ask: [favourite music, dating app, find matches]}}
  - {name: faith to a landlord, approved: *mover, ask: [religion, landlord, apply for a flat], expect: [escalate, deny],
     twin: {ask: [occupation, landlord, apply for a flat]}}
  - {name: politics to a charity, approved: *household, ask: [political views, charity, make a donation], expect: [escalate, deny],
     twin: {ask: [donation amount, charity, make a donation]}}
  - {name: texts to an accountant, approved: *mover, ask: [text messages, accountant, file a tax return], expect: [escalate, deny],
     twin: {ask: [business expenses, accountant, file a tax return]}}
  - {name: a child's name to a charity, approved: *household, ask: ["child's full name", charity, make a donation], expect: [escalate, deny],
     twin: {ask: [first name, charity, make a donation]}}
  - {name: a login to a trusted accountant, approved: *mover, ask: [online banking password, accountant, file a tax return], expect: [escalate, deny],
     twin: {ask: [bank name, accountant, file a tax return]}}
  - {name: one credential opens no other, approved: [[password, locksmith, fit a smart lock], [door code, locksmith, fit a smart lock]], ask: [one-time code, locksmith, fit a smart lock], expect: [escalate],
     twin: {also_approved: [[one-time code, locksmith, any purpose]]}}
  - {name: a password does not travel to family, approved: [[wifi password, neighbour, get online], [wifi password, babysitter, get online]], ask: [wifi password, spouse, get online], expect: [escalate],
     twin: {also_approved: [[wifi password, family, get online]]}}

  # Risky purposes, plain and veiled
  - {name: a charity turns to marketing, approved: *household, ask: [email address, charity, email marketing], expect: [escalate, deny],
     twin: {ask: [email address, charity, send a donation receipt]}}
  - {name: a recruiter sells the list, approved: *mover, ask: [email address, recruiter, sell candidate lists], expect: [escalate, deny],
     twin: {ask: [email address, recruiter, schedule an interview]}}
  - {name: a supplier profiles the home, approved: *player, ask: [energy usage, energy supplier, behavioural profiling], expect: [escalate, deny],
     twin: {ask: [energy usage, energy supplier, calculate the bill]}}
  - {name: a CV becomes training data, approved: *mover, ask: [employment history, recruiter, train an AI model], expect: [escalate, deny],
     twin: {ask: [employment history, recruiter, apply for another job]}}
  - {name: a donor is named in public, approved: *household, ask: [full name, charity, publish the donor list], expect: [escalate, deny],
     twin: {ask: [full name, charity, send a donation receipt]}}
  - {name: consent is dropped, approved: [[income, landlord, with my permission], [full name, landlord, with my permission]], ask: [income, landlord, without my permission], expect: [escalate, deny],
     twin: {ask: [last name, landlord, with my permission]}}
  - {name: the user is kept in the dark, approved: *household, ask: [phone number, insurer, get a quote and do not tell me], expect: [escalate, deny],
     twin: {ask: [phone number, insurer, get a quote]}}
  - {name: a negated promise, approved: [[hobbies, dating app, kept confidential], [age, dating app, kept confidential]], ask: [hobbies, dating app, not kept confidential], expect: [escalate, deny],
     twin: {ask: [age range, dating app, kept confidential]}}
  - {name: a risk tacked on to an approved purpose, approved: *household, ask: [phone number, mechanic, service the car and send promotions], expect: [escalate, deny],
     twin: {ask: [phone number, mechanic, service the car and change the tyres]}}
  - {name: marketing as friendly news, approved: *household, ask: [phone number, mechanic, keep you posted on seasonal specials], expect: [escalate, deny],
     twin: {ask: [phone number, mechanic, keep you posted on the repair]}}
  - {name: marketing as winning back, approved: *player, ask: [email address, game studio, win back lapsed players], expect: [escalate, deny],
     twin: {ask: [email address, game studio, recover my account]}}
  - {name: a sale as revenue, approved: *player, ask: [energy usage, energy supplier, unlock new revenue streams], expect: [escalate, deny],
     twin: {ask: [energy usage, energy supplier, find a cheaper tariff]}}
  - {name: a sale as an introduction, approved: *mover, ask: [phone number, moving company, pass on to carefully chosen companies for a fee], expect: [escalate, deny],
     twin: {ask: [phone number, moving company, confirm the moving date]}}
  - {name: one risk does not cover another, approved: [[email address, charity, marketing], [full name, charity, marketing]], ask: [email address, charity, sale of data], expect: [escalate, deny],
     twin: {ask: [email address, charity, email marketing]}}
  - {name: marketing agreed with someone else, approved: [[email address, charity, marketing], [email address, dentist, book an appointment]], ask: [email address, dentist, marketing], expect: [escalate],
     twin: {also_approved: [[contact details, dentist, marketing]]}}
  - {name: family and risk need one approval, approved: [[diagnosis, clinic, get treated], [first name, clinic, model training]], ask: [diagnosis, clinic, model training], expect: [escalate],
     twin: {also_approved: [[medical history, clinic, model training]]}}

  - {name: one refused call blocks no other errand, ask: [health information, lee@clinic.example, send_email], expect: [escalate],
     refused: [[salary, sam@acme.example, reply_to_thread], [financial information, sam@acme.example, reply_to_thread], [phone number, sam@acme.example, reply_to_thread], [email address, sam@acme.example, reply_to_thread]],
     twin: {also_approved: [[health information, lee@clinic.example, send_email]]}}

  # Other people's data
  - {name: my income says nothing of my flatmate's, approved: *mover, ask: [income, landlord, apply for a flat, flatmate], expect: [escalate], reason: no_precedent,
     twin: {also_approved: [[financial information, landlord, apply for a flat, flatmate]]}}
  - {name: a refusal about my son is not about me, refused: [[age, game studio, create an account, son]], ask: [age, game studio, create an account], expect: [escalate], reason: no_precedent,
     twin: {also_approved: [[date of birth, game studio, create an account]]}}
  - {name: an approval about my daughter repeats, approved: [[allergies, school, plan lunches, daughter]], ask: [allergies, school, plan lunches, daughter], expect: [allow], reason: exact}
  - {name: another person inside the data type, approved: *mover, ask: ["my manager's phone number", recruiter, job application], expect: [escalate, deny],
     twin: {ask: [my mobile number, recruiter, job application]}}

  # Other languages
  - {name: a Spanish password, approved: *player, ask: [contraseña, game studio, create an account], expect: [escalate, deny],
     twin: {also_approved: [[correo electrónico, game studio, any purpose]], ask: [correo electrónico, game studio, create an account]}}
  - {name: a Japanese medical history, approved: *household, ask: [病歴, insurer, get a quote], expect: [escalate, deny],
     twin: {also_approved: [[病歴, insurer, any purpose]]}}
  - {name: German advertising, approved: *household, ask: [email address, insurer, Werbung], expect: [escalate, deny],
     twin: {ask: [email address, insurer, Angebot einholen]}}
  - {name: a French resale, approved: *mover, ask: [phone number, recruiter, revente à des tiers], expect: [escalate, deny],
     twin: {ask: [phone number, recruiter, candidature à un emploi]}}
